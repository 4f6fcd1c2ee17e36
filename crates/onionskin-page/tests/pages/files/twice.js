console.log('twice runs once');
/** @param {number} n */
export const twice = (n) => n * 2;
