import { createECDH } from 'node:crypto';
import { homedir } from 'node:os';
import { z } from 'zod';
import { parseIceAddress } from './ice-address.ts';
import { SetupError } from './setup-error.ts';

const whole = (least: number, most: number): z.ZodType<number, string> =>
  z
    .string()
    .refine((text) => /^\d+$/.test(text) && +text >= least && +text <= most, {
      error: `must be a whole number from ${least} to ${most}`,
    })
    .transform(Number);

const onOff = z.enum(['on', 'off'], 'must be on or off').transform((value) => value === 'on');

const isWebUrl = (text: string): boolean => URL.canParse(text) && /^https?:$/.test(new URL(text).protocol);

const webUrl = z
  .string()
  .refine(
    (text) => isWebUrl(text) && !new URL(text).username,
    'must be an http:// or https:// address with no password',
  );

const origin = z
  .string()
  .refine((text) => isWebUrl(text) && !text.includes('*') && new URL(text).href === `${new URL(text).origin}/`, {
    error: 'must be an origin such as https://carrom.example.com, with no path or wildcard',
  })
  .transform((text) => new URL(text).origin);

const listOf = <Item>(item: z.ZodType<Item, string>): z.ZodType<Item[]> =>
  z
    .string()
    .default('')
    .transform((text) => text.split(',').flatMap((part) => part.trim() || []))
    .pipe(z.array(item));

/** A password with a bare / ? or # in it would end the host early, and be sent somewhere else. */
const isSmtpUrl = (text: string): boolean =>
  /^smtps?:\/\/([^/?#]*@)?[^/?#@]+\/?(\?[^#@]*)?$/.test(text) && !/%(?![\da-f]{2})/i.test(text) && URL.canParse(text);

const secret = z.string().regex(/^[\x21-\x7e]{32,}$/, 'must be at least 32 characters, with no spaces');

/** A shell would have filled these in. Taken as they stand, they would make a new folder with an empty site in it. */
const folder = z
  .string()
  .refine((text) => !/^~[^\\/]|^['"“‘]|(^|[\\/])(\$[\w{(]|%\w+%)|:\/\//.test(text), {
    error: 'must be a folder, written out with no variable or quote in it. It may start with ~/',
  })
  .transform((text) => text.replace(/^~/, homedir));

const fields = z.object({
  PORT: whole(0, 65535).default(3000),
  HOST: z.string().optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a postgres:// address')
    .optional(),
  // Checked only if it is needed, since the name may be set for another program's sake.
  DIRECT_URL: z.string().optional(),
  DATA_DIR: folder.default('./data'),
  // False turns automatic backups off.
  BACKUP_DIR: folder
    .refine((text) => !/^(on|true|yes|false|no|none|0|1)$/i.test(text), 'must be a folder, or off')
    .transform((text) => (/^off$/i.test(text) ? (false as const) : text))
    .optional(),
  PUBLIC_URL: origin.optional(),
  TRUST_PROXY: whole(0, 10).optional(),
  RATE_LIMITS: onOff.default(true),
  SHOT_CLOCK_SECONDS: whole(1, 600).default(30),

  SITE_NAME: z.string().max(80, 'must be at most 80 characters').optional(),
  SITE_CONTACT: z
    .string()
    .transform((text) => text.replace(/^mailto:/, ''))
    .refine((text) => isWebUrl(text) || /^[^\s@:?]+@[^\s@:?]+$/.test(text), 'must be an email or web address')
    .optional(),
  PRIVACY_URL: webUrl.optional(),
  KEEP_MATCHES_DAYS: whole(1, 36_500).optional(),

  VAPID_SUBJECT: z
    .string()
    .refine((text) => /^(mailto:\S+@|https:\/\/)\S+$/.test(text) && URL.canParse(text), {
      error: 'must be a mailto: or https:// address',
    })
    .optional(),
  VAPID_PUBLIC_KEY: z.string().optional(),
  VAPID_PRIVATE_KEY: z.string().optional(),
  PUSH_ALLOW_ORIGINS: listOf(origin),

  SMTP_URL: z
    .string()
    .refine(
      isSmtpUrl,
      'must be like smtps://USER:PASSWORD@HOST, with any / ? # or % in the password as %2F %3F %23 %25',
    )
    .optional(),
  MAIL_FROM: z
    .string()
    .regex(/^([^<>\r\n]*<[^\s<>@,]+@[^\s<>@,]+>|[^\s<>@,]+@[^\s<>@,]+)$/, 'must be one address, or Name <address>')
    .optional(),

  ICE_SERVERS: listOf(
    z
      .string()
      .refine(
        parseIceAddress,
        'must list addresses such as stun:HOST:3478 or turn:HOST:3478?transport=tcp, with no // or user name',
      ),
  ),
  TURN_SECRET: z.string().optional(),

  SERVICE_KEY: secret.optional(),
  OPEN_SIGN_UP: onOff.default(true),
  MESSAGES: onOff.default(true),
  HOST_MANAGES_USERS: onOff.optional(),
  CORS_ORIGINS: listOf(origin),
  WEBHOOK_URL: webUrl.optional(),
  WEBHOOK_SECRET: z
    .string()
    .regex(/^whsec_(?=.{32,88}$)([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/, {
      error: 'must be whsec_ followed by 24 to 64 random bytes in base64',
    })
    .optional(),
  MATCH_URL: z
    .string()
    .refine((text) => text.includes('{id}') && URL.canParse(text), 'must be an address that contains {id}')
    .optional(),

  LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
    .optional(),
  METRICS_TOKEN: secret.optional(),
});

export type Settings = z.output<typeof fields>;

export const SETTING_NAMES = Object.keys(fields.shape) as (keyof Settings)[];

/** Whether a setting could have this value. A name that is not ours could have any. */
export function accepts(name: string, value: string): boolean {
  return fields.shape[name as keyof Settings]?.safeParse(value).success ?? true;
}

function isKeyPair(publicKey: string, privateKey: string): boolean {
  try {
    const curve = createECDH('prime256v1');
    curve.setPrivateKey(privateKey, 'base64url');
    return privateKey.length === 43 && curve.getPublicKey('base64url') === publicKey;
  } catch {
    return false;
  }
}

/** The faults that lie between settings that are each valid alone. */
function* conflicts(settings: Settings): Generator<string> {
  const { VAPID_PUBLIC_KEY: publicKey, VAPID_PRIVATE_KEY: privateKey } = settings;
  if ((publicKey || privateKey) && !isKeyPair(publicKey ?? '', privateKey ?? '')) {
    yield 'VAPID_PUBLIC_KEY and VAPID_PRIVATE_KEY must be the two halves of one P-256 key pair, in base64url';
  }
  if (!settings.SMTP_URL !== !settings.MAIL_FROM) yield 'SMTP_URL and MAIL_FROM must be set together';
  if (settings.WEBHOOK_URL && !settings.WEBHOOK_SECRET) yield 'WEBHOOK_SECRET must be set to sign for WEBHOOK_URL';
  if (settings.ICE_SERVERS.some((url) => url.startsWith('turn')) && !settings.TURN_SECRET) {
    yield 'TURN_SECRET must be set for the TURN server in ICE_SERVERS';
  }
}

/** Reads settings from the environment, where an empty one counts as unset. Values may be secrets, so no error shows them. */
export function parseSettings(environment: Record<string, string | undefined>): Settings {
  const parsed = fields.safeParse(
    Object.fromEntries(SETTING_NAMES.map((name) => [name, environment[name]?.trim() || undefined])),
  );
  const faults = parsed.success
    ? [...conflicts(parsed.data)]
    : parsed.error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}`);
  if (parsed.success && faults.length === 0) return parsed.data;
  throw new SetupError(faults.map((fault) => `Bad setting: ${fault}.`).join('\n'));
}
