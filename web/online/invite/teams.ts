/** Four players by seat: the breaker first, and the host opposite their partner. Otherwise their order is kept. */
export function arrangeTeams(players: string[], host: string, partner: string, breaker: string): string[] {
  const [left, right] = players.filter((player) => player !== host && player !== partner);
  const round = [host, left, partner, right];
  const first = round.indexOf(breaker);
  return round.map((_, seat) => round[(first + seat) % round.length]);
}
