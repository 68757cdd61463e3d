import { route } from '../core/http/route.ts';
import { Problem } from '../core/problems.ts';
import { parseCode } from '../core/secrets.ts';
import { bearerToken } from '../players/auth/admit.ts';
import { setSessionCookie } from '../players/auth/cookies.ts';
import { deviceLabel, signInByCode } from '../players/auth/devices.ts';
import { signedInSchema, signInSchema } from '../players/schemas.ts';
import { takeSeat } from './seats/take.ts';

export const signInRoutes = [
  route({
    name: 'signIn',
    summary:
      "Signs this device in with a link code or a recovery code, or takes a seat with a link's key. A key leaves another player's cookie as it is.",
    address: 'POST /api/sessions',
    access: 'anyone',
    byKey: 'session',
    body: signInSchema,
    answers: { 201: signedInSchema },
    problems: ['code_not_found', 'managed_by_host', 'seat_key_not_found', 'own_link'],
    async handle({ caller, body, request, response }, context) {
      const label = deviceLabel(request.get('user-agent'));
      const browser = bearerToken(request) ? null : caller;
      if (body.seatKey !== undefined) {
        const seated = await takeSeat(context, body.seatKey, { label, browser });
        if (!browser || browser.playerId === seated.player.id)
          setSessionCookie(request, response, context, seated.token);
        return { status: 201, body: seated };
      }
      // The new cookie overwrites the old, whose session would linger and go on notifying this device.
      const device = { label, replaces: browser };
      const guesser = { request, playerId: caller?.seats ? undefined : caller?.playerId };
      const code = parseCode(body.code ?? '', 'link') ?? parseCode(body.code ?? '', 'recovery');
      const signedIn = code && (await context.rates.guess(guesser, code, () => signInByCode(context, code, device)));
      if (!signedIn) throw new Problem('code_not_found');
      setSessionCookie(request, response, context, signedIn.token);
      return { status: 201, body: signedIn };
    },
  }),
];
