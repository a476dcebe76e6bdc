// Every metric, with its help text. /metrics and the manual's reference both read this table, and a new counter, gauge
// or histogram needs a row in it.

export interface Metric {
  /** As /metrics shows it. `REASON` in a name stands for any reason, each of which is a metric of its own. */
  readonly name: string;
  readonly type: 'counter' | 'gauge' | 'histogram';
  readonly labels: readonly string[];
  /** The services that report it, `all`, or `process` for a metric of the whole process. */
  readonly from: string;
  readonly help: string;
}

/** By who reports them. Those of a service get the prefix `fraynet_` and the label `service`. */
// prettier-ignore
const TABLE: Record<string, [type: Metric['type'], nameAndLabels: string, help: string][]> = {
  all: [
    ['gauge', 'ready', '1 while the service can take work'],
    ['counter', 'drops_total{reason}', 'Messages, datagrams and requests that were dropped'],
    ['histogram', 'bus_lag_seconds', 'Round trips to NATS, which wait behind whatever is queued in either direction'],
    ['gauge', 'store_lost', '1 while the store has lost a bucket'],
    ['gauge', 'store_full', '1 while the store has no room'],
    ['gauge', 'store_silent', '1 while the store has not answered for 10 s'],
    ['counter', 'stray_errors_total', "Errors of the game's timers and promises that nothing caught"],
    ['counter', 'spans_exported_total', 'Spans that the trace collector took'],
  ],
  'gateway, zone, aoi': [
    ['histogram', 'tick_seconds', 'The work in each tick, or in each send of an aoi'],
  ],
  'zone, lobby': [
    ['counter', 'handlers_stopped_total', 'Calls of game code that ran for too long and were stopped'],
    ['gauge', 'handlers_set_aside', 'Handlers that are not called any more, as they twice ran for too long'],
    ['counter', 'replay_gaps_total', 'Times that a recording had to leave ticks out'],
  ],
  gateway: [
    ['gauge', 'connections', 'Connected clients'],
    ['gauge', 'congested_connections', 'Clients that are sent less because their link is congested'],
    ['gauge', 'handshakes', 'Handshakes under way'],
    ['gauge', 'assigned_viewers', 'Clients whose view an aoi has been asked to make'],
    ['gauge', 'live_aois', 'Aoi processes that the gateway hears'],
    ['gauge', 'zone_backlog_bytes', 'Bytes for zones that they have yet to ack'],
    ['counter', 'connects_total', 'Clients that connected'],
    ['counter', 'disconnects_REASON_total', 'Connections that ended for the reason in the name'],
    ['counter', 'handshakes_denied_total', 'Handshakes that were denied'],
    ['counter', 'token_claims_lost_total', 'Times that the bucket token-claims was found emptied'],
    ['counter', 'websockets_opened_total', 'WebSocket connections that were opened'],
    ['counter', 'datagrams_received_total', 'Datagrams received'],
    ['counter', 'datagrams_sent_total', 'Datagrams sent'],
    ['counter', 'udp_gso_datagrams_total', 'Datagrams that were sent with UDP segmentation offload'],
    ['counter', 'bytes_sent_total', 'Bytes sent, with headers, acks and retransmissions'],
    ['counter', 'channel_bytes_total{direction,channel}', 'Bytes of messages, without headers, acks or retransmissions'],
    ['counter', 'views_moved_total', 'Views that were moved to another aoi'],
    ['counter', 'views_restarted_total', 'Views that were started again because no batch came from their aoi'],
    ['histogram', 'rtt_seconds', "Connections' round-trip times; each adds its own four times a second"],
    ['histogram', 'loss_ratio', "The share of a connection's packets that are lost; each adds its own four times a second"],
    ['counter', 'probe_packets_total{outcome}', 'Packets from the clients whose uplink is probed'],
    ['histogram', 'probe_burst_packets', 'Packets lost in a row on a probed uplink'],
    ['histogram', 'probe_gap_seconds', 'The time between two arrivals on a probed uplink'],
  ],
  zone: [
    ['gauge', 'regions', 'Regions that the zone runs'],
    ['gauge', 'players', 'Players in its regions'],
    ['gauge', 'entities', 'Entities that its regions own'],
    ['gauge', 'ghosts', "Copies that its regions hold of their neighbours' entities"],
    ['gauge', 'dormant_entities', 'Stored entities that this build of the game has no place for'],
    ['gauge', 'kept_mail', "Effects and tasks' outcomes that have yet to run, as when their handler throws"],
    ['gauge', 'tick_ms', 'The work in a tick, smoothed'],
    ['gauge', 'tick_late_ms', 'How long after their time its ticks begin, smoothed'],
    ['gauge', 'host_health', 'How well it keeps up with its ticks: 0 fine, 1 yellow, 2 red'],
    ['counter', 'ticks_total', 'Ticks that its regions ran'],
    ['counter', 'ticks_caught_up_total', 'Late ticks that were run to catch up'],
    ['counter', 'ticks_skipped_total', 'Ticks that were left out because a region was too far behind'],
    ['counter', 'stalls_total', 'Times that the zone did not run for 0.8 s'],
    ['counter', 'player_ticks_total', 'Ticks of all players, summed'],
    ['counter', 'missed_inputs_total', "Players' ticks that ran without their input"],
    ['counter', 'presses_refused_total', 'Presses that were ignored because the player could not act'],
    ['counter', 'commands_total', "Players' commands that were handled"],
    ['counter', 'reliable_messages_sent_total', 'Reliable messages sent to players'],
    ['counter', 'handler_errors_total', 'Calls of game code that threw'],
    ['counter', 'shots_rewound_total', 'Lag-compensated queries that saw the world as the player did'],
    ['counter', 'shots_refused_REASON_total', 'Lag-compensated queries that were refused for the reason in the name'],
    ['counter', 'targets_behind_cover_total', 'Targets that a lag-compensated query left out, as they have reached cover since'],
    ['counter', 'joins_total', 'Players that joined'],
    ['counter', 'joins_refused_total', 'Joins that were refused'],
    ['counter', 'resumes_total', 'Sessions that were resumed on a new connection'],
    ['counter', 'handoffs_total', 'Entities that were handed to another region'],
    ['counter', 'handoffs_taken_back_total', 'Entities that stayed in their region because a commit was late'],
    ['counter', 'transfers_accepted_total', 'Transfers that their receiver accepted'],
    ['counter', 'transfers_refused_total', 'Transfers that their receiver refused'],
    ['counter', 'transfers_undeclared_total', 'Transfers that this build of the game does not declare, or cannot read'],
    ['counter', 'offline_deliveries_total', 'Effects and outcomes that ran on a saved player'],
    ['counter', 'takeovers_total', 'Regions that were restored after their owner was lost'],
    ['counter', 'regions_released_total', 'Regions that the zone gave up in good order'],
    ['counter', 'regions_lost_total', 'Regions that another zone took over from this one'],
    ['counter', 'complete_states_total', "Times that a region's whole state was sent to the aoi processes"],
    ['counter', 'commits_total', 'Commits that were stored'],
    ['counter', 'commit_bytes_total', 'Bytes of the commits that were stored'],
    ['counter', 'checkpoints_total', 'Checkpoints that were stored'],
    ['counter', 'checkpoint_bytes_total', 'Bytes of the checkpoints that were stored'],
    ['counter', 'player_saves_total', "Players' records that were written"],
    ['counter', 'world_migrations_total', 'Migrations that ran on the world'],
    ['counter', 'stored_misfits_total', 'Stored values that did not fit this build of the game'],
    ['counter', 'damaged_records_total', 'Reads that found what is stored damaged'],
    ['counter', 'store_errors_total', 'Requests to the store that failed'],
  ],
  aoi: [
    ['gauge', 'viewers', 'Players whose view the aoi makes'],
    ['gauge', 'mirrored_regions', 'Regions that it holds a copy of'],
    ['gauge', 'mirrored_entities', 'Entities that it holds a copy of'],
    ['gauge', 'late_send_share', 'The share of its recent sends that were late'],
    ['counter', 'sends_total', 'Sends, each of which makes a batch for every viewer that is due one'],
    ['counter', 'near_records_total', 'Updates of entities that were sent in the near tier'],
    ['counter', 'mid_records_total', 'Updates of entities that were sent in the mid tier'],
    ['counter', 'far_records_total', 'Far entities that a page brought up to date, counted for each viewer'],
    ['counter', 'events_sent_total', 'Unreliable events that were sent'],
    ['counter', 'batches_repaired_total', 'Lost batches whose contents were scheduled again'],
    ['counter', 'resyncs_total', "Times that it asked a zone for a region's state that it lacked"],
    ['counter', 'tier_bytes_total{tier}', 'Bytes sent: near, mid, far, events with despawns and demotions, and own with headers'],
    ['histogram', 'update_age_seconds{tier}', "How long a tier's stalest entity has waited, taken for each viewer on one send in 32"],
  ],
  lobby: [
    ['gauge', 'open_gateways', 'Gateways that a token can name'],
    ['gauge', 'guests', 'Lobby sessions that this lobby serves'],
    ['gauge', 'players_online', 'Players in all lobbies'],
    ['gauge', 'parties_and_rooms', 'Parties and rooms in all lobbies'],
    ['gauge', 'waiting_rooms', 'Rooms that wait for players'],
    ['gauge', 'waiting_edits', "Requests that wait for the lobbies' shared log"],
    ['counter', 'tokens_issued_total', 'Connect tokens that were issued'],
    ['counter', 'gateways_never_reached_total', 'Warnings that no client reaches a gateway that tokens name'],
    ['counter', 'requests_total', "Players' requests to the lobby"],
    ['counter', 'sessions_sent_away_total', 'Lobby sessions that this lobby closed, for their clients to open again'],
    ['counter', 'hook_errors_total', "Calls of the game's lobby hooks that threw"],
    ['counter', 'log_writes_total', 'Writes to the shared log'],
    ['counter', 'log_conflicts_total', 'Writes to the shared log that another lobby was ahead of'],
    ['counter', 'log_reloads_total', 'Times that the shared log was read again from its start'],
    ['counter', 'store_failures_total', 'Requests to the store that failed'],
    ['counter', 'matchmaking_reloads_total', 'Changes of the matchmaking file that were applied'],
  ],
  process: [
    ['counter', 'process_cpu_seconds_total', 'CPU time of the process, user and system'],
    ['gauge', 'process_resident_memory_bytes', 'Resident memory of the process'],
    ['gauge', 'nodejs_heap_size_used_bytes', 'JavaScript heap in use'],
    ['gauge', 'nodejs_active_resources', 'Timers, sockets and requests that keep the process running'],
  ],
};

export const METRICS: readonly Metric[] = Object.entries(TABLE).flatMap(([from, rows]) =>
  rows.map(([type, nameAndLabels, help]) => {
    const [name, ...labels] = nameAndLabels.match(/\w+/g) ?? [''];
    if (from === 'process') return { name, type, labels, from, help };
    return { name: `fraynet_${name}`, type, labels: ['service', ...labels], from, help };
  }),
);

export function metricNamed(name: string): Metric | undefined {
  const general = name.replace(/^(fraynet_(?:disconnects|shots_refused))_\w+_total$/, '$1_REASON_total');
  return METRICS.find((metric) => metric.name === general);
}
