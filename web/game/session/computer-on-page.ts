// A script of its own, fetched only where no worker will run.
export { chooseAction } from '../../../shared-sim/index.ts';
