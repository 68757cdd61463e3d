/** Gives the keys to the board, without the ring that would puzzle someone playing by touch. */
export function focusBoard(): void {
  document.querySelector<HTMLElement>('.table .board')?.focus({ preventScroll: true, focusVisible: false });
}
