import { expect, test } from 'vitest';
import { reachOf } from './reach.ts';

const HOSTS = {
  machine: ['localhost:3000', 'app.localhost', '127.0.0.1', '127.8.0.1:80', '0.0.0.0', '[::1]:3000'],
  network: ['192.168.1.5', '10.0.0.2', '172.31.0.1', '169.254.1.1', '100.64.0.1', '[fd12::1]', 'pi', 'pi.local'],
  anywhere: ['carrom.example.com', '172.32.0.1', '100.128.0.1', '[2001:db8::1]', '10.example.com', 'localhost.org'],
};

test.each(Object.entries(HOSTS))('a link’s reach is told from its host: %s', (reach, hosts) => {
  for (const host of hosts) expect(reachOf(`http://${host}/join/ABC123`), host).toBe(reach);
});
