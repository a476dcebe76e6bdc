import { nearest, times, type Bits } from './bits.ts';
import { readValue, struct, valueOf, zeros } from './fields.ts';
import type { Member, Schema } from './schema.ts';

const STATUSES = ['ok', 'failed', 'rate-limited', 'malformed', 'unavailable', 'outcome-unknown'];

export function varuints(bits: Bits, ...names: string[]): Record<string, number> {
  return Object.fromEntries(names.map((name) => [name, bits.varuint()]));
}

export function readRun(bits: Bits, fields: Member[], count: number): object[] {
  const input = valueOf(struct(fields), zeros(struct(fields))) as Record<string, unknown>;
  return times(count, () => {
    if (bits.flag()) for (const field of fields) if (bits.flag()) input[field.name] = readValue(bits, field);
    return { ...input };
  });
}

function readClaim(bits: Bits, newestTick: number): object {
  const mark = (): object => ({ id: bits.varuint(), delayMs: bits.take(10) });
  const shot = (): object => ({
    tick: newestTick - bits.take(5),
    lagMs: bits.take(10),
    marks: times(bits.take(3), mark),
  });
  const head = { lagMs: bits.take(10), midDelayMs: bits.take(10), aim: bits.flag() ? bits.varuint() : 0 };
  return { ...head, shots: times(bits.take(2), shot) };
}

export function readInputs(bits: Bits, schema: Schema, nearTick: number): object {
  const [received, count] = [bits.varuint(), bits.take(6)];
  const newestTick = count > 0 ? nearest(bits.take(24), 24, nearTick) : 0;
  const inputs = readRun(bits, schema.input.fields, count);
  return { received, newestTick, inputs, claim: count > 0 && bits.flag() ? readClaim(bits, newestTick) : null };
}

function readGreeting(bits: Bits): object {
  if (bits.take(8) !== 2) throw new Error('the request is no greeting');
  return { type: 'greeting', hash: bits.bytes(8).toString('hex'), mapCode: bits.take(32) };
}

function readMismatch(bits: Bits): object {
  if (bits.take(8) !== 5) throw new Error('the notice is no mismatch');
  const detail: number[] = [];
  while (bits.more()) detail.push(bits.take(8));
  return { type: 'mismatch', detail: Buffer.from(detail).toString() };
}

export function readFromClient(bits: Bits, schema: Schema): object {
  const sequence = bits.varuint() - 2;
  if (sequence === -2) return readGreeting(bits);
  if (sequence < 0) return { type: 'restart', ...varuints(bits, 'era', 'firstCommand', 'firstMessage') };
  const followsBy = bits.varuint();
  const { name, fields } = schema.commands[bits.varuint()];
  return { type: 'command', sequence, followsBy, name, data: readValue(bits, struct(fields)) };
}

function readSync(bits: Bits, { wireVersion, hash, mapCode }: Schema): object {
  const theirs = [bits.varuint(), times(16, () => bits.take(4).toString(16)).join(''), bits.varuint()];
  if (theirs.join() !== [wireVersion, hash, mapCode].join()) throw new Error('schema-mismatch');
  const sync = varuints(bits, 'entity', 'tick', 'owner', 'era', 'awaitsRestart', 'commands');
  return { type: 'sync', ...sync, awaitsRestart: sync.awaitsRestart !== 0 };
}

/** `commandName` is that of the command which a reply answers. */
export function readToClient(bits: Bits, schema: Schema, nearTick: number, commandName?: string): object {
  const sequence = bits.varuint() - 2;
  if (sequence === -2) return readMismatch(bits);
  if (sequence < 0) return readSync(bits, schema);
  const index = bits.varuint() - 1;
  if (index >= 0) {
    const { name, fields } = schema.events[index];
    const tick = nearest(bits.take(24), 24, nearTick);
    return { type: 'event', sequence, name, tick, data: readValue(bits, struct(fields)) };
  }
  const reply = { type: 'reply', sequence, command: bits.varuint(), status: STATUSES[bits.varuint()] };
  const { result } = schema.commands.find(({ name }) => name === commandName)!;
  return reply.status === 'ok' && result ? { ...reply, result: readValue(bits, result) } : reply;
}
