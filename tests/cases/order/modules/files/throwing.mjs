console.log('throwing runs');
throw new RangeError('thrown');
