const USER_IN_ADDRESS = /\/\/(?<=(?:^|[\s"'(,]|\b(?:https?|ftp):)\/\/)[^\s/?#\\"<>]+@/gi;

/** An address, or a list of them, without any `user:password@`. */
export function withoutCredentials(addresses: string): string {
  return addresses.includes('@') ? addresses.replace(USER_IN_ADDRESS, '//') : addresses;
}
