import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchDir } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { INFRA, output } from './testing/checks.ts';
import { PROMTOOL } from './testing/programs.ts';

const read = (file: string) => parse(readFileSync(join(INFRA, file), 'utf8'));

function written(contents: object): string {
  const file = join(scratchDir(), 'written.json');
  writeFileSync(file, JSON.stringify(contents));
  return file;
}

test("the dashboard's queries are valid", async () => {
  const targets = read('grafana/dashboard.json').panels.flatMap(({ targets }) => targets);
  const rules = targets.map(({ expr }, index) => ({ record: `query_${index}`, expr }));
  const file = written({ groups: [{ name: 'panels', rules }] });
  expect(await output(PROMTOOL, ['check', 'rules', file])).toContain(`SUCCESS: ${targets.length} rules`);
});

const rising = (perMinute: number): string => `0+${perMinute / 4}x40`;

/** A histogram whose values all lie just under `bound`. */
const allUnder = (name: string, bound: number, label = '') => ({
  [`fraynet_${name}_bucket{${label}le="${0.99 * bound}"}`]: rising(0),
  [`fraynet_${name}_bucket{${label}le="${bound}"}`]: rising(100),
  [`fraynet_${name}_bucket{${label}le="+Inf"}`]: rising(100),
});

/** For each alert: its series at a level of trouble, a level at which it is quiet, and one at which it fires. */
const STORIES = {
  FraynetNotReady: [(ready) => ({ 'fraynet_ready{}': `${ready}+0x40` }), 1, 0],
  FraynetTicksSlow: [(seconds) => allUnder('tick_seconds', seconds), 0.016, 0.066],
  FraynetTicksSkipped: [(count) => ({ 'fraynet_ticks_skipped_total{}': rising(count) }), 0, 1],
  FraynetInputsMissed: [
    (count) => ({ 'fraynet_missed_inputs_total{}': rising(count), 'fraynet_player_ticks_total{}': rising(1000) }),
    5,
    20,
  ],
  FraynetRoundTripsLong: [(seconds) => allUnder('rtt_seconds', seconds), 0.15, 0.45],
  FraynetLossHigh: [
    (sum) => ({ 'fraynet_loss_ratio_sum{}': rising(sum), 'fraynet_loss_ratio_count{}': rising(100) }),
    2,
    9,
  ],
  FraynetViewsStale: [(seconds) => allUnder('update_age_seconds', seconds, 'tier="near",'), 0.07, 0.45],
  FraynetBusSlow: [(seconds) => allUnder('bus_lag_seconds', seconds), 0.008, 0.066],
  FraynetRegionTakenOver: [(count) => ({ 'fraynet_takeovers_total{}': rising(count) }), 0, 1],
  FraynetGameErrors: [(count) => ({ 'fraynet_handler_errors_total{}': rising(count) }), 0, 1],
  FraynetStrayErrors: [(count) => ({ 'fraynet_stray_errors_total{}': rising(count) }), 0, 1],
  FraynetHandlerStopped: [(count) => ({ 'fraynet_handlers_stopped_total{}': rising(count) }), 0, 1],
  FraynetHandlerSetAside: [(count) => ({ 'fraynet_handlers_set_aside{}': `${count}+0x40` }), 0, 1],
  FraynetStoreFailing: [(count) => ({ 'fraynet_store_errors_total{}': rising(count) }), 0, 9],
  FraynetStoreLost: [(isLost) => ({ 'fraynet_store_lost{}': `${isLost}+0x40` }), 0, 1],
  FraynetStoreFull: [(isFull) => ({ 'fraynet_store_full{}': `${isFull}+0x40` }), 0, 1],
  FraynetTokenClaimsLost: [(count) => ({ 'fraynet_token_claims_lost_total{}': rising(count) }), 0, 1],
  FraynetStoredDataUnfit: [(count) => ({ 'fraynet_stored_misfits_total{}': rising(count) }), 0, 1],
};

test('each alert fires for the process in trouble, and for no other', async () => {
  const alerts = read('alerts.yaml').groups[0].rules.map(({ alert }) => alert);
  expect(Object.keys(STORIES)).toEqual(alerts);
  const tests = Object.entries(STORIES).map(([alert, [seriesAt, well, ill]]) => ({
    interval: '15s',
    input_series: Object.entries({ well, ill }).flatMap(([instance, level]) =>
      Object.entries(seriesAt(level)).map(([name, values]) => ({
        series: name.replace('{', `{instance="${instance}",`),
        values,
      })),
    ),
    promql_expr_test: [
      {
        expr: `count by (instance) (ALERTS{alertname="${alert}", alertstate="firing"})`,
        eval_time: '9m',
        exp_samples: [{ labels: '{instance="ill"}', value: 1 }],
      },
    ],
  }));
  const file = written({ rule_files: [join(INFRA, 'alerts.yaml')], evaluation_interval: '15s', tests });
  expect(await output(PROMTOOL, ['test', 'rules', file])).toContain('SUCCESS');
});
