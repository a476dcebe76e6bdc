// The control plane's messages, as they are after decoding, and its subjects.
import { isProcessId, type Filled } from '@fraynet/bus';
import { fraynet } from '@fraynet/proto/control';
import type { GrpcApi } from '@fraynet/rpc';
import type { Facts } from '../service.ts';

export const CONTROL_API: GrpcApi = { file: 'fraynet/control/v1/control.proto', name: 'fraynet.control.v1.Control' };

const CONTROL_VERSION = 1;

export const HELLO_SUBJECT = 'fraynet.control.hello';
export const QUESTION_SUBJECT = 'fraynet.control.question';

/** Where the answers to one asker go. */
export function answerSubject(id: string): string {
  if (!isProcessId(id)) throw new RangeError(`${JSON.stringify(id)} is not a process id`);
  return `fraynet.control.answer.${id}`;
}

/** Exactly one of its values is set. */
export type Fact = { readonly name: string } & Pick<fraynet.control.v1.Fact.$Properties, 'text' | 'number' | 'flag'>;
export type Process = Filled<fraynet.control.v1.Process.$Properties, { facts: Fact[]; gauges: Fact[] }>;
export type PlayerView = Filled<fraynet.control.v1.PlayerView.$Properties, { facts: Fact[] }>;
export type StatusResponse = Filled<fraynet.control.v1.StatusResponse.$Properties, { processes: Process[] }>;
export type GetPlayerResponse = Filled<fraynet.control.v1.GetPlayerResponse.$Properties, { views: PlayerView[] }>;
export type KickRequest = Filled<fraynet.control.v1.KickRequest.$Properties>;
export type KickResponse = Filled<fraynet.control.v1.KickResponse.$Properties>;
export type SettingChange = Filled<fraynet.control.v1.SettingChange.$Properties>;
export type Config = Filled<fraynet.control.v1.GetConfigResponse.$Properties>;

export const QuestionKind = fraynet.controlbus.v1.Question.Kind;
export type Question = Filled<fraynet.controlbus.v1.Question.$Properties>;
export type Answer = Filled<
  fraynet.controlbus.v1.Answer.$Properties,
  { process?: Process | null; player?: PlayerView | null }
>;

/** Exactly one of the bodies is set. */
type ControlEnvelope = Filled<Omit<fraynet.controlbus.v1.Envelope.$Properties, 'version'>, { answer?: Answer | null }>;

const Wire = fraynet.controlbus.v1.Envelope;

/** A field that is left out reads back as zero or empty. */
export function encodeControl(envelope: fraynet.controlbus.v1.Envelope.$Properties): Uint8Array {
  return Wire.encode({ version: CONTROL_VERSION, ...envelope }).finish();
}

/** Undefined if it is malformed, or of another version. */
export function decodeControl(bytes: Uint8Array): ControlEnvelope | undefined {
  try {
    const envelope = Wire.decode(bytes);
    return envelope.version === CONTROL_VERSION && isProcessId(envelope.sender)
      ? (envelope as ControlEnvelope)
      : undefined;
  } catch {
    return undefined;
  }
}

export function toFacts(facts: Facts): Fact[] {
  return Object.entries(facts).map(([name, value]) => {
    if (typeof value === 'string') return { name, text: value };
    return typeof value === 'number' ? { name, number: value } : { name, flag: value };
  });
}

export function fromFacts(facts: readonly Fact[]): Facts {
  return Object.fromEntries(facts.map(({ name, text, number, flag }) => [name, text ?? number ?? flag ?? '']));
}
