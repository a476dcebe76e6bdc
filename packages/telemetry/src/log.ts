export type LogFields = Readonly<Record<string, unknown>>;

/** Text from users goes in a field, never in the message. An error goes in the field `err`. */
export interface Log {
  debug(fields: LogFields, message: string): void;
  info(fields: LogFields, message: string): void;
  warn(fields: LogFields, message: string): void;
  error(fields: LogFields, message: string): void;
}
