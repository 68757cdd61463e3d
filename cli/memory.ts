// V8 sizes itself for speed on a large machine. These are set from inside, so that they hold however the command is run.
import { PerformanceObserver } from 'node:perf_hooks';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

/** Both halves. With less, a busy server spends noticeably longer on garbage. Node 24 would go on to 128 MB. */
const YOUNG_GENERATION_BYTES = 32 * 2 ** 20;

const growYoungGenerationBy = (factor: number): void => setFlagsFromString(`--semi-space-growth-factor=${factor}`);

/** To be called before anything large is loaded. */
export function saveMemory(): void {
  // Optimising WebAssembly takes 60 MB for Prisma and hundreds for PGlite, which are never given back.
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  // Otherwise garbage may reach three times what is in use.
  setFlagsFromString('--heap-growing-percent=50');
  // All that is loaded survives, which V8 would take as a sign of heavy work.
  growYoungGenerationBy(1);
}

/** From now on it grows with the work, up to its limit. */
export function letYoungGenerationGrow(): void {
  let factor = 1;
  new PerformanceObserver(() => {
    const bytes = getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')?.space_size ?? 0;
    const wanted = bytes <= YOUNG_GENERATION_BYTES / 2 ? 2 : 1;
    if (wanted !== factor) growYoungGenerationBy(wanted);
    factor = wanted;
  }).observe({ type: 'gc' });
}
