console.log('leaf runs');
export default 'leaf';
