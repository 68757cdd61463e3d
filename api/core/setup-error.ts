/** A fault in how the server was set up. Its message is all that the operator needs, so it prints with no stack. */
export class SetupError extends Error {}
