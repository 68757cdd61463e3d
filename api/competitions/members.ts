// What an organiser, a host app and the operator all do that answers with members' links.
import { Problem } from '../core/problems.ts';
import type { MatchContext } from '../matches/change.ts';
import { replaceKeys } from '../players/seats/leave.ts';
import { makeMembers, namedBefore, receiptOf } from './admission.ts';
import { type Asker, changeFor } from './change.ts';
import { entrantOf, hasEnded, isDoubles, memberOf, nameOf } from './competition.ts';
import { asText, csvOf, linkHeadings } from './csv.ts';
import { labelsOf } from './labels.ts';
import { makeLinks } from './member-links.ts';
import { enterList, type List } from './roster/enter.ts';
import type { MemberLink, MemberLinks, Roster } from './schemas.ts';
import { substitute } from './substitutes.ts';

export function enterRoster(context: MatchContext, asker: Asker, list: List): Promise<Roster> {
  return changeFor(context, asker, async (draft, transaction) => {
    const entrants = await enterList(draft, transaction, list);
    const links = await makeLinks(
      transaction,
      draft,
      asker,
      entrants.flatMap(({ members }) => members),
    );
    return {
      entrants: entrants.map((entrant) => {
        const players = links.splice(0, entrant.members.length);
        return { id: entrant.id, name: nameOf(entrant), url: players[0].url, players };
      }),
    };
  });
}

/** With `replace`, the member's earlier links end, and so do the seats that were taken by them. */
export function linkFor(context: MatchContext, asker: Asker, playerId: string, replace = false): Promise<MemberLink> {
  return changeFor(context, asker, async (draft, transaction) => {
    const { competition } = draft;
    const member = memberOf(competition, playerId);
    if (hasEnded(competition)) throw new Problem('competition_ended');
    if (replace) await replaceKeys(transaction, { playerId: member.playerId, opponentId: competition.id });
    return (await makeLinks(transaction, draft, asker, [member]))[0];
  });
}

/** For all who have yet to open theirs. */
export function unopenedLinks(context: MatchContext, asker: Asker, language = 'en'): Promise<MemberLinks> {
  return changeFor(context, asker, async (draft, transaction) => {
    const { competition } = draft;
    if (hasEnded(competition)) throw new Problem('competition_ended');
    const members = competition.entrants
      .flatMap((each) => (each.withdrawn ? [] : each.members))
      .filter((each) => each.unclaimed && each.allowsLink && !each.suspended);
    const links = await makeLinks(transaction, draft, asker, members);
    const labels = labelsOf(competition.entrants);
    const inPairs = isDoubles(competition);
    const rows = links.map(({ id, name, url }) => {
      const label = asText(labels.get(entrantOf(competition, id).id));
      return inPairs ? [asText(name), label, url] : [label, url];
    });
    return { links, csv: csvOf([linkHeadings(language, inPairs), ...rows]) };
  });
}

type Named = { playerId: string; name: string; key?: string };

export function substituteByName(
  context: MatchContext,
  asker: Asker,
  { playerId, name, key }: Named,
): Promise<MemberLink> {
  return changeFor(context, asker, async (draft, transaction) => {
    const { competition } = draft;
    const receipt = receiptOf(key, [playerId, name]);
    let members = namedBefore(competition, receipt);
    if (members.length === 0) {
      const leaver = memberOf(competition, playerId);
      members = await makeMembers(transaction, draft, [name], receipt);
      substitute(draft, leaver, members[0]);
    }
    return (await makeLinks(transaction, draft, asker, members))[0];
  });
}
