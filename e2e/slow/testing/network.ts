// A small internet of network namespaces, with no way out of it. Its addresses are those kept for documentation.
import { run } from './shell.ts';

export type Host = { name: string; path: string; inside(command: string[]): string[] };
export type Router = Host & { subnet: string };

const PREFIX = `carrom-${process.pid}`;

export class Network {
  readonly #hosts: Host[] = [];
  #links = 0;
  #core: Host;

  static async make(): Promise<Network> {
    const network = new Network();
    network.#core = await network.host('internet');
    await network.ip(network.#core, 'link add wire type bridge', 'link set wire up');
    return network;
  }

  ip(host: Host, ...commands: string[]): Promise<string> {
    return run(['ip', '-netns', host.name, '-batch', '-'], `${commands.join('\n')}\n`);
  }

  /** One that is plugged into nothing. */
  async host(label: string): Promise<Host> {
    const name = `${PREFIX}-${label}`;
    await run(['ip', 'netns', 'add', name]);
    const path = `/run/netns/${name}`;
    const host = { name, path, inside: (command: string[]) => ['nsenter', `--net=${path}`, ...command] };
    this.#hosts.push(host);
    await this.ip(host, 'link set lo up');
    return host;
  }

  /** Returns the name of the wire's far end. */
  async #plug(host: Host, address: string, into: Host): Promise<string> {
    const port = `port${this.#links++}`;
    await this.ip(into, `link add ${port} up type veth peer name eth0 netns ${host.name}`);
    // An IPv6 address of its own making would come a moment late, which a browser takes for a change of network.
    await this.ip(host, 'link set eth0 addrgenmode none', `addr add ${address}/24 dev eth0`, 'link set eth0 up');
    return port;
  }

  async publicHost(label: string, address: string): Promise<Host> {
    const host = await this.host(label);
    await this.ip(this.#core, `link set ${await this.#plug(host, address, this.#core)} master wire`);
    return host;
  }

  /** `rules` are nftables' for the router. */
  async router(label: string, address: string, subnet: string, rules: string): Promise<Router> {
    const router = await this.publicHost(label, address);
    await run(router.inside(['sh', '-c', 'echo 1 > /proc/sys/net/ipv4/ip_forward']));
    await run(router.inside(['nft', '-f', '-']), `table ip router {\n${rules}\n}\n`);
    return { ...router, subnet };
  }

  /** The host becomes the only one behind the router. */
  async join(host: Host, router: Router): Promise<void> {
    const port = await this.#plug(host, `${router.subnet}.2`, router);
    await this.ip(router, `addr add ${router.subnet}.1/24 dev ${port}`);
    await this.ip(host, `route add default via ${router.subnet}.1`);
  }

  async unplug(host: Host): Promise<void> {
    await this.ip(host, 'link delete eth0');
  }

  async remove(): Promise<void> {
    for (const { name } of this.#hosts.splice(0)) await run(['ip', 'netns', 'delete', name]);
  }
}

/** A mobile network's: a new port for each destination, and nothing let in that was not asked for. */
export const symmetricNat = ({ udp }: { udp: boolean }): string => `
  chain out { type nat hook postrouting priority srcnat; oifname eth0 masquerade fully-random; }
  chain through {
    type filter hook forward priority filter;
    ${udp ? '' : 'meta l4proto udp drop'}
    iifname eth0 ct state new drop
  }`;

/** A cloud's: the machine has only a private address, and the router hands it all that comes to the public one. */
export const oneToOneNat = (outside: string, inside: string): string => `
  chain in { type nat hook prerouting priority dstnat; ip daddr ${outside} dnat to ${inside}; }
  chain out { type nat hook postrouting priority srcnat; ip saddr ${inside} snat to ${outside}; }`;
