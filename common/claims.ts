/** Days before a match with no time limit can be claimed, from which both a reminder and the screens warn of it. */
export const CLAIM_WARNING_DAYS = 3;
