import { checkChoice, checkKeys, DefinitionError, Field, shown } from '@fraynet/schema';

/** The newest wins and any may be lost; or the last arrives; or every change arrives, in order. */
export type Delivery = 'unreliable' | 'reliable' | 'event';
/** Who may write: the host alone, any member, or the one member who holds it. */
export type Access = 'host' | 'any' | 'atomic';

export interface Shared<Value = unknown, A extends Access = Access> {
  readonly declares: 'shared';
  readonly field: Field<Value>;
  readonly delivery: Delivery;
  readonly access: A;
}

type SharedOptions<A extends Access> =
  | { readonly delivery?: 'unreliable' | 'reliable'; readonly access?: A }
  | { readonly delivery: 'event'; readonly access?: Exclude<A, 'any'> };

/** A value that every member of a party or room sees. By default it is reliable, and the host alone writes it. */
export function shared<Value, A extends Access = 'host'>(
  field: Field<Value>,
  options: SharedOptions<A> = {},
): Shared<Value, NoInfer<A>> {
  if (!(field instanceof Field))
    throw new DefinitionError(`shared takes a field such as q.bool(), not ${shown(field)}`);
  checkKeys('shared', options, ['delivery', 'access']);
  const delivery = checkChoice('shared: delivery', options.delivery ?? 'reliable', ['unreliable', 'reliable', 'event']);
  const access = checkChoice<Access>('shared: access', options.access ?? 'host', ['host', 'any', 'atomic']);
  if (delivery === 'event' && access === 'any')
    throw new DefinitionError(
      'shared: the delivery "event" cannot go with the access "any", as events have one writer at a time; use "host" or "atomic"',
    );
  return { declares: 'shared', field, delivery, access: access as A };
}
