// The control plane's messages, as they are after decoding, and its subjects.
import { isProcessId } from '@fraynet/bus';
import { fraynet } from '@fraynet/proto/control';

const CONTROL_VERSION = 1;

export const HELLO_SUBJECT = 'fraynet.control.hello';
export const QUESTION_SUBJECT = 'fraynet.control.question';

/** Where the answers to one asker go. */
export function answerSubject(id: string): string {
  if (!isProcessId(id)) throw new RangeError(`${JSON.stringify(id)} is not a process id`);
  return `fraynet.control.answer.${id}`;
}

type Filled<Properties> = { readonly [K in Exclude<keyof Properties, '$unknowns'>]-?: NonNullable<Properties[K]> };
type With<Properties, Nested> = Omit<Filled<Properties>, keyof Nested> & Readonly<Nested>;

/** Exactly one of its values is set. */
export type Fact = { readonly name: string } & Pick<fraynet.control.v1.Fact.$Properties, 'text' | 'number' | 'flag'>;
export type Process = With<fraynet.control.v1.Process.$Properties, { facts: Fact[]; gauges: Fact[] }>;
export type PlayerView = With<fraynet.control.v1.PlayerView.$Properties, { facts: Fact[] }>;
export type StatusResponse = With<fraynet.control.v1.StatusResponse.$Properties, { processes: Process[] }>;
export type GetPlayerResponse = With<fraynet.control.v1.GetPlayerResponse.$Properties, { views: PlayerView[] }>;
export type KickRequest = Filled<fraynet.control.v1.KickRequest.$Properties>;
export type KickResponse = Filled<fraynet.control.v1.KickResponse.$Properties>;
export type SettingChange = Filled<fraynet.control.v1.SettingChange.$Properties>;
export type Config = With<
  fraynet.control.v1.GetConfigResponse.$Properties,
  { settings: Filled<fraynet.control.v1.Setting.$Properties>[] }
>;

export const QuestionKind = fraynet.controlbus.v1.Question.Kind;
export type Hello = Filled<fraynet.controlbus.v1.Hello.$Properties>;
export type Question = Filled<fraynet.controlbus.v1.Question.$Properties>;
export type Answer = With<
  fraynet.controlbus.v1.Answer.$Properties,
  { process?: Process | null; player?: PlayerView | null }
>;

/** Exactly one of the bodies is set. */
export interface ControlEnvelope {
  readonly sender: string;
  readonly hello?: Hello | null;
  readonly question?: Question | null;
  readonly answer?: Answer | null;
}

const Wire = fraynet.controlbus.v1.Envelope;

export function encodeControl(envelope: ControlEnvelope): Uint8Array {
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
