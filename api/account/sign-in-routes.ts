import { claimPlace } from '../competitions/member-links.ts';
import { route } from '../core/http/route.ts';
import { Problem } from '../core/problems.ts';
import { parseCode } from '../core/secrets.ts';
import type { MatchContext } from '../matches/change.ts';
import { bearerToken } from '../players/auth/admit.ts';
import { setSessionCookie } from '../players/auth/cookies.ts';
import { deviceLabel, signInAs, signInByCode } from '../players/auth/devices.ts';
import { takeSignInCode } from '../players/mail/codes.ts';
import { signedInSchema, signInSchema } from '../players/schemas.ts';
import { takeSeat } from './seats/take.ts';
import { admitNewPlayer } from './sign-up.ts';

export const signInRoutes = [
  route({
    name: 'signIn',
    summary:
      "Signs this device in with a link code, a recovery code, or an address and its mailed code, or takes a seat with a link's key. A key leaves another player's cookie as it is. The first use of a member's link gives its place: to the caller, or else to a new player.",
    address: 'POST /api/sessions',
    access: 'anyone',
    byKey: 'session',
    body: signInSchema,
    answers: { 201: signedInSchema },
    problems: [
      'code_not_found',
      'managed_by_host',
      'seat_key_not_found',
      'own_link',
      'sign_up_closed',
      'frame_session',
      'already_entered',
      'not_reachable',
      'limit_reached',
      'player_not_found',
    ],
    async handle({ caller, body, request, response }, context: MatchContext) {
      const label = deviceLabel(request.get('user-agent'));
      const browser = bearerToken(request) ? null : caller;
      if (body.seatKey !== undefined) {
        const claimant = {
          label,
          player: caller?.seats ? null : caller,
          admitNew: () => admitNewPlayer(request, context),
        };
        const seated =
          (await claimPlace(context, body.seatKey, claimant)) ??
          (await takeSeat(context, body.seatKey, { label, browser }));
        // A caller who names themselves by a token has no cookie to keep.
        if (browser ? browser.playerId === seated.player.id : seated.token !== caller?.token)
          setSessionCookie(request, response, context, seated.token);
        return { status: 201, body: seated };
      }
      // The new cookie overwrites the old, whose session would linger and go on notifying this device.
      const device = { label, replaces: browser };
      const guesser = { request, playerId: caller?.seats ? undefined : caller?.playerId };
      const code = parseCode(body.code ?? '', 'link') ?? parseCode(body.code ?? '', 'recovery');
      const { address } = body;
      const signedIn = address
        ? await signInAs(context, device, (transaction) =>
            takeSignInCode(transaction, context, address, body.code ?? ''),
          )
        : code && (await context.rates.guess(guesser, code, () => signInByCode(context, code, device)));
      if (!signedIn) throw new Problem('code_not_found');
      setSessionCookie(request, response, context, signedIn.token);
      return { status: 201, body: signedIn };
    },
  }),
];
