// Tests in virtual time never wait, and would starve those beside them whose real processes have timeouts.
import { constants, setPriority } from 'node:os';

setPriority(constants.priority.PRIORITY_LOW);
