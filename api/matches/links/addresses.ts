import { z } from 'zod';
import type { Context } from '../../core/context.ts';
import { type Moment, picturePath, turnPath } from './token.ts';

export const addressFields = {
  url: z
    .string()
    .describe('To put in a chat: `MATCH_URL`, or else a turn link with no key, whose preview is the board.'),
  pictureUrl: z.string().describe('The board at that moment, as an image that needs no session.'),
};

/** What a host app is given to show a match by. */
export function addressesOf(context: Context, moment: Moment): { url: string; pictureUrl: string } {
  const { site, settings } = context;
  return {
    url: settings.MATCH_URL?.replaceAll('{id}', moment.matchId) ?? site.origin + turnPath(context, moment),
    pictureUrl: site.origin + picturePath(context, moment),
  };
}
