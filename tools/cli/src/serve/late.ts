import { ApiError } from '@fraynet/rpc';

/** What an API calls, which exists only while the process is on the bus. */
export class Late<T> {
  value: T | undefined;

  readonly get = (): T => {
    if (this.value === undefined) throw new ApiError('unavailable', 'this process is starting, or waiting for NATS');
    return this.value;
  };
}
