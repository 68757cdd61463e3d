import { Counter, Gauge, Histogram, Registry } from 'prom-client';

/** Under their usual names. The library's default set would start timers that cannot be stopped. */
function measureProcess(registry: Registry): void {
  new Gauge({
    name: 'process_resident_memory_bytes',
    help: 'Resident memory',
    registers: [registry],
    collect(): void {
      this.set(process.memoryUsage.rss());
    },
  });
  new Counter({
    name: 'process_cpu_seconds_total',
    help: 'User and system CPU time',
    registers: [registry],
    collect(): void {
      const { user, system } = process.cpuUsage();
      this.reset();
      this.inc((user + system) / 1e6);
    },
  });
}

export function createMetrics() {
  const registry = new Registry();
  const about = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name: `carrom_${name}`,
    help,
    registers: [registry],
  });
  measureProcess(registry);
  return {
    registry,
    actions: new Counter({ ...about('actions_total', 'Shots and other actions stored'), labelNames: ['type'] }),
    requestSeconds: new Histogram({
      ...about('request_seconds', 'Time to answer a request'),
      labelNames: ['route', 'status'],
      buckets: [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
    }),
    mismatches: new Counter(about('hash_mismatches_total', "Reports of a hash that differed from the server's")),
    jobs: new Counter({
      ...about('jobs_total', 'Pushes and webhooks, by how a run ended'),
      labelNames: ['kind', 'result'],
    }),
    outboxAge: new Gauge(about('outbox_age_seconds', 'Age of the oldest job that is due or has failed')),
    webhookPaused: new Gauge(about('webhook_paused', 'Is 1 while events are kept and not sent')),
    webhookWaiting: new Gauge(about('webhook_events_waiting', 'Events that the host app has yet to take')),
    sockets: new Gauge(about('sockets', 'Sockets open on this node')),
  };
}

export type Metrics = ReturnType<typeof createMetrics>;
