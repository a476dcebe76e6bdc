import { expect, test } from 'vitest';
import { readProfile } from './read-profile.ts';

test('a profile keeps its values, and loses what is null or blank', () => {
  const kept = { rating: -3, disconnectRate: 0, coordinates: { latitude: 1, longitude: 2 }, traits: { tank: true } };
  expect(readProfile({ ...kept, country: ' de', region: null, rttMs: { fra: 9, ams: null } })).toStrictEqual({
    ...kept,
    country: 'DE',
    rttMs: { fra: 9 },
  });
  expect(readProfile({ country: '', coordinates: { latitude: null, longitude: null } })).toStrictEqual({});
  expect(readProfile(undefined)).toStrictEqual({});
});

const traits = (count: number): object => ({
  traits: Object.fromEntries(Array.from({ length: count }, (_, i) => [i, 'é'.repeat(30)])),
});

test.each([
  [[], 'profile must be a plain object, not of type Array'],
  [{ rating: NaN }, 'profile.rating must be a number from -1000000000 to 1000000000, not NaN'],
  [{ disconnectRate: 12 }, 'profile.disconnectRate must be a number from 0 to 1, not 12'],
  [{ disconnect_rate: 0 }, 'profile.disconnect_rate is unknown; did you mean disconnectRate?'],
  [{ country: 'Germany' }, 'profile.country must be a code'],
  [{ region: 'x'.repeat(65) }, 'profile.region must be text of at most 64'],
  [{ coordinates: { latitude: 1 } }, 'profile.coordinates.longitude must be a number'],
  [{ coordinates: { lat: 1, lon: 2 } }, 'did you mean latitude?'],
  [{ rttMs: new Map([['fra', 1]]) }, 'profile.rttMs must be a plain object, not of type Map'],
  [{ rttMs: { fra: '20' } }, 'profile.rttMs.fra must be a number from 0 to 60000, not "20"'],
  [{ traits: { gear: {} } }, 'profile.traits.gear must be text'],
  [traits(33), 'profile.traits has 33 keys'],
  [traits(20), 'bytes as JSON, over 1024'],
])('bad profile %# is refused by its field', (value, message) => {
  expect(() => readProfile(value)).toThrow(message);
});
