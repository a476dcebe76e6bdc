import { MAX_REGIONS, type Checkpoint } from '@fraynet/proto';
import { DamagedError } from '../storage/zone-store.ts';
import { MAX_TICK } from './tick-clock.ts';

/** Throws `DamagedError` if a checkpoint can be read, but the region that has claimed it could not go on from there. */
export function checkCheckpoint(
  checkpoint: Checkpoint,
  claim: { readonly region: number; readonly epoch: number },
): void {
  const { region, epoch, contents, nextSerial, nextTicket } = checkpoint;
  const refuse = (fault: string): never => {
    throw new DamagedError(`the checkpoint ${fault}`);
  };
  if (region !== claim.region) refuse(`is that of region ${region}`);
  if (epoch >= claim.epoch) refuse(`is of epoch ${epoch}, which its manifest has not reached`);
  if (contents && contents.tick >= MAX_TICK) refuse(`is of tick ${contents.tick}, past the end of any timeline`);
  for (const serial of [nextSerial, nextTicket])
    if (serial === 0 || !Number.isSafeInteger(serial * MAX_REGIONS)) refuse(`has ${serial} as its next serial number`);
}
