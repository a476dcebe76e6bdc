import { Phase, type Search, type SearchAnswer, type ZoneBeacon } from '@fraynet/proto';
import type { RegionHost } from '../host/region-host.ts';

/** Which of the wanted accounts a zone's regions know of. One that has the player outranks one that has sent it on. */
export function answerTo(
  { round, accounts: wanted }: Search,
  all: Iterable<RegionHost>,
  claims: ZoneBeacon['regions'],
): SearchAnswer {
  const hosts = [...all].filter(({ isRunning }) => isRunning);
  const isSearched = ({ phase }: { phase: number }): boolean => phase === Phase.running || phase === Phase.broken;
  const searched = claims.flatMap((claim) => (isSearched(claim) ? claim.region : []));
  const found = wanted.flatMap((account) => {
    const places = hosts.map((host) => host.whereIs(account));
    const region =
      places.find((place, i) => place === hosts[i].state.region) ?? places.find((place) => place !== undefined);
    return region === undefined ? [] : { account, region };
  });
  return { round, searched, accounts: found.map(({ account }) => account), regions: found.map(({ region }) => region) };
}
