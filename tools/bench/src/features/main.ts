// Times one feature at one size, and prints the cost. It is in the bundle, so that it runs the code that users do.
import { repeatFor } from './feature.ts';
import { FEATURES } from './features.ts';

const [name, size, seconds] = process.argv.slice(2);
const cost = await FEATURES[name].measure(Number(size), repeatFor(Number(seconds)));
console.error(JSON.stringify({ level: 'info', msg: 'measured', cost }));
// The probe's channel to the parent would keep the process alive.
process.exit();
