/** Where a zone's recordings go. */
export interface ReplayPort {
  write(region: number, bytes: Uint8Array): void;
}
