// The operators' API of control.proto. Any process can serve it: it asks the others over the bus, where agent.ts answers.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, type GrpcService } from '@fraynet/rpc';
import { MAX_ACCOUNT_BYTES, MAX_DETAIL_BYTES } from '@fraynet/transport';
import type { Answers, Asker } from './asker.ts';
import { checkChanges, configOf, type LiveConfig } from './live-settings.ts';
import {
  CONTROL_API,
  QuestionKind,
  type Answer,
  type Config,
  type GetPlayerResponse,
  type KickRequest,
  type KickResponse,
  type SettingChange,
  type StatusResponse,
} from './messages.ts';
import { checkJsonSize, PIECE_BYTES } from './player-copies.ts';

/** 100 years. */
export const MAX_BAN_SECONDS = 3_155_760_000;
export const MAX_TRACE_SECONDS = 3600;
const MAX_ID_BYTES = 64;

const READ_TIMEOUT_MS = 2000;
/** For questions that wait on the store. */
const WRITE_TIMEOUT_MS = 6000;
/** For reading or writing a whole player, which may take many values of the store. */
const PLAYER_TIMEOUT_MS = 20_000;
/** Longer than a handoff, during which neither zone may have the player. */
const HANDOFF_MS = 300;

/** `control` is called for each request, and throws while the process is not yet on the bus. */
export function controlService(control: () => Control): GrpcService {
  const empty = (): object => ({});
  return {
    ...CONTROL_API,
    methods: {
      Status: () => control().status(),
      GetPlayer: ({ account }: { account: string }) => control().player(account),
      TracePlayer: ({ account, seconds }: { account: string; seconds: number }) =>
        control().tracePlayer(account, seconds),
      Kick: (request: KickRequest) => control().kick(request),
      Unban: ({ account }: { account: string }) => control().unban(account).then(empty),
      ExportPlayer: ({ account }: { account: string }) => control().exportPlayer(account),
      ImportPlayer: (requests: AsyncIterable<{ account: string; json: string }>) =>
        control().importPlayer(requests).then(empty),
      Drain: ({ processId }: { processId: string }) => control().drain(processId).then(empty),
      GetConfig: () => control().config(),
      SetConfig: ({ changes }: { changes: SettingChange[] }) => control().setConfig(changes),
    },
  };
}

/** What an operator can do to a cluster. Each method throws an ApiError to refuse. */
export class Control {
  readonly #asker: Asker;
  readonly #config: LiveConfig;

  constructor(asker: Asker, config: LiveConfig) {
    this.#asker = asker;
    this.#config = config;
  }

  async status(): Promise<StatusResponse> {
    const { answers, silent } = await this.#asker.ask({ kind: QuestionKind.KIND_STATUS }, READ_TIMEOUT_MS);
    const failed = [...answers].filter(([, { process }]) => !process).map(([id]) => id);
    return { processes: [...answers.values()].flatMap(({ process }) => process ?? []), silent: [...silent, ...failed] };
  }

  async player(account: string): Promise<GetPlayerResponse> {
    checkText('account', account, 1, MAX_ACCOUNT_BYTES);
    const asked = await this.#asker.ask({ kind: QuestionKind.KIND_PLAYER, account }, READ_TIMEOUT_MS);
    const views = [...asked.answers.values()].flatMap(({ player }) => player ?? []);
    if (views.length > 0) return { views };
    checkAnswered(asked);
    throw notInWorld(account);
  }

  /** Every gateway is told, so that the tracing goes on if the player resumes at another. */
  async tracePlayer(account: string, seconds: number): Promise<{ isConnected: boolean }> {
    checkText('account', account, 1, MAX_ACCOUNT_BYTES);
    checkSeconds('time', seconds, MAX_TRACE_SECONDS);
    const question = { kind: QuestionKind.KIND_FOLLOW, audience: 'gateway', account, seconds };
    const asked = await this.#asker.ask(question, READ_TIMEOUT_MS);
    checkAnswered(asked);
    if (asked.answers.size === 0) throw new ApiError('unavailable', 'no gateway is running');
    return { isConnected: [...asked.answers.values()].some(({ player }) => player) };
  }

  async kick(request: KickRequest): Promise<KickResponse> {
    const { account, detail, banSeconds } = request;
    checkText('account', account, 1, MAX_ACCOUNT_BYTES);
    checkText('detail', detail, 0, MAX_DETAIL_BYTES);
    checkSeconds('ban', banSeconds, MAX_BAN_SECONDS);
    if (wasKicked(await this.#askToKick(request))) return { wasInWorld: true };

    // The second round finds a player who was between two zones, or who joined before the ban was written.
    if (banSeconds > 0) await this.#ban(account, banSeconds);
    await sleep(HANDOFF_MS);
    const asked = await this.#askToKick(request);
    if (wasKicked(asked)) return { wasInWorld: true };
    checkAnswered(asked);
    if (banSeconds === 0) throw notInWorld(account);
    return { wasInWorld: false };
  }

  async unban(account: string): Promise<void> {
    checkText('account', account, 1, MAX_ACCOUNT_BYTES);
    await this.#ban(account, 0);
  }

  async exportPlayer(account: string): Promise<{ json: string }> {
    checkText('account', account, 1, MAX_ACCOUNT_BYTES);
    // The second round finds a player who was between two zones.
    const holder = (await this.#zoneWith(account)) ?? (await sleep(HANDOFF_MS).then(() => this.#zoneWith(account)));
    const zone = holder ?? (await this.#anyZone('players'));
    const copy = { account, copyId: randomUUID() };
    const first = await this.#askOne(zone, { ...copy, kind: QuestionKind.KIND_EXPORT }, PLAYER_TIMEOUT_MS);
    const pieces = [first.piece];
    for (let offset = first.piece.length; offset < first.totalBytes;) {
      const question = { ...copy, kind: QuestionKind.KIND_DOWNLOAD, offset };
      const { piece } = await this.#askOne(zone, question, READ_TIMEOUT_MS);
      pieces.push(piece);
      offset += piece.length;
    }
    return { json: Buffer.concat(pieces).toString() };
  }

  async importPlayer(requests: AsyncIterable<{ account: string; json: string }>): Promise<void> {
    const texts: Buffer[] = [];
    let account: string | undefined;
    let totalBytes = 0;
    for await (const request of requests) {
      account ??= request.account;
      checkJsonSize((totalBytes += Buffer.byteLength(request.json)));
      if (request.json !== '') texts.push(Buffer.from(request.json));
    }
    checkText('account', (account ??= ''), 1, MAX_ACCOUNT_BYTES);
    if (totalBytes === 0) throw new ApiError('invalid', "the player's JSON is empty");
    const [json, zone] = [Buffer.concat(texts), await this.#anyZone('players')];
    const copy = { account, copyId: randomUUID(), totalBytes };
    for (let offset = 0; offset < totalBytes; offset += PIECE_BYTES) {
      const piece = json.subarray(offset, offset + PIECE_BYTES);
      await this.#askOne(zone, { ...copy, kind: QuestionKind.KIND_UPLOAD, offset, piece }, READ_TIMEOUT_MS);
    }
    await this.#askOne(zone, { ...copy, kind: QuestionKind.KIND_IMPORT }, PLAYER_TIMEOUT_MS);
  }

  async drain(processId: string): Promise<void> {
    checkText('process id', processId, 1, MAX_ID_BYTES);
    // A question can also be addressed to a role, so without this check `zone` would drain every zone.
    const { processes, silent } = await this.status();
    if (!processes.some(({ id }) => id === processId) && !silent.includes(processId)) {
      throw new ApiError('not-found', `no process has the id ${JSON.stringify(processId)}; the status lists them`);
    }
    await this.#askOne(processId, { kind: QuestionKind.KIND_DRAIN }, READ_TIMEOUT_MS);
  }

  async config(): Promise<Config> {
    return configOf(await this.#config.read());
  }

  async setConfig(changes: readonly SettingChange[]): Promise<Config> {
    const texts = await this.#config.change(checkChanges(changes));
    // The change is stored already, so a process that misses this message finds it at its next poll.
    await this.#asker.ask({ kind: QuestionKind.KIND_RELOAD }, READ_TIMEOUT_MS).catch(() => undefined);
    return configOf(texts);
  }

  #askToKick({ account, detail, banSeconds }: KickRequest): Promise<Answers> {
    const question = { kind: QuestionKind.KIND_KICK, audience: 'zone', account, detail, seconds: banSeconds };
    return this.#asker.ask(question, WRITE_TIMEOUT_MS, ({ kicked }) => kicked);
  }

  async #ban(account: string, banSeconds: number): Promise<void> {
    const zone = await this.#anyZone('bans');
    await this.#askOne(zone, { kind: QuestionKind.KIND_BAN, account, seconds: banSeconds }, WRITE_TIMEOUT_MS);
  }

  async #anyZone(what: 'bans' | 'players'): Promise<string> {
    const zones = (await this.status()).processes.filter(({ role }) => role === 'zone');
    const zone = zones.find(({ ready }) => ready) ?? zones.at(0);
    if (zone === undefined) throw new ApiError('unavailable', `no zone is running, and zones keep the ${what}`);
    return zone.id;
  }

  /** Undefined only if every zone has said that it lacks the player. */
  async #zoneWith(account: string): Promise<string | undefined> {
    const question = { kind: QuestionKind.KIND_PLAYER, audience: 'zone', account };
    const asked = await this.#asker.ask(question, READ_TIMEOUT_MS, ({ player }) => !!player);
    const holder = [...asked.answers].find(([, { player }]) => player);
    if (!holder) checkAnswered(asked);
    return holder?.[0];
  }

  /** If the service refuses with an ApiError, the caller gets that same error. */
  async #askOne(id: string, question: Parameters<Asker['ask']>[0], timeoutMs: number): Promise<Answer> {
    const answer = (await this.#asker.ask({ ...question, audience: id }, timeoutMs)).answers.get(id);
    if (answer === undefined) throw noAnswerFrom(id);
    if (answer.error !== '') throw ApiError.of(answer.refusal, answer.error) ?? failureOf(id, answer.error);
    return answer;
  }
}

function wasKicked({ answers }: Answers): boolean {
  return [...answers.values()].some(({ kicked }) => kicked);
}

function checkAnswered({ answers, silent }: Answers): void {
  for (const [id, { error }] of answers) if (error !== '') throw failureOf(id, error);
  if (silent.length > 0) throw noAnswerFrom(silent[0]);
}

function failureOf(id: string, error: string): ApiError {
  return new ApiError('unavailable', `${id} failed: ${error}`);
}

function noAnswerFrom(id: string): ApiError {
  return new ApiError('unavailable', `${id} did not answer, so the outcome is unknown`);
}

function checkText(what: string, text: string, minBytes: number, maxBytes: number): void {
  const bytes = Buffer.byteLength(text);
  if (bytes < minBytes || bytes > maxBytes) {
    throw new ApiError('invalid', `the ${what} takes ${bytes} bytes of UTF-8; it must take ${minBytes} to ${maxBytes}`);
  }
}

function checkSeconds(what: string, seconds: number, max: number): void {
  if (seconds > max) throw new ApiError('invalid', `the ${what} is ${seconds} s; it must be at most ${max}`);
}

function notInWorld(account: string): ApiError {
  return new ApiError('not-found', `${JSON.stringify(account)} is not in the world`);
}
