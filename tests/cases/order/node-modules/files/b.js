console.log('b sees', require('./a').done);
module.exports = { done: true };
