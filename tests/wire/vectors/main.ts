// Rewrites the wire's test vectors.
import { writeFileSync } from 'node:fs';
import { VECTORS_PATH, vectorsText } from './vectors.ts';

writeFileSync(VECTORS_PATH, vectorsText());
