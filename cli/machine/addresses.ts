import { networkInterfaces } from 'node:os';
import ipaddr from 'ipaddr.js';

export function ownAddresses(): string[] {
  const all = Object.values(networkInterfaces()).flatMap((each) => each ?? []);
  return all.filter(({ internal, scopeid }) => !internal && !scopeid).map(({ address }) => address);
}

const isPrivate = (address: string): boolean => ['private', 'carrierGradeNat'].includes(ipaddr.parse(address).range());

/** A machine with only private IPv4 addresses cannot tell which public one is its router's. */
export function mayBeRouter(address: string, own = ownAddresses()): boolean {
  const inside = own.filter((each) => ipaddr.IPv4.isValid(each));
  return ipaddr.IPv4.isValid(address) && !isPrivate(address) && inside.length > 0 && inside.every(isPrivate);
}
