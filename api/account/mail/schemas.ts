import { z } from 'zod';
import { addressSchema } from '../../players/mail/address.ts';

export const newAddressSchema = z.object({ address: addressSchema });
export const mailedCodeSchema = z.object({ code: z.string().max(100) });
export const emailChangeSchema = z.object({ turns: z.boolean() });

const refused = z.boolean().describe('The mail server has refused it for good.');

export const emailSchema = z
  .object({
    address: z.string().nullable().describe('Null until one is confirmed.'),
    turns: z.boolean().describe('Whether turns are mailed. Either way the address is a way back in.'),
    refused,
    pending: z
      .object({ address: z.string(), refused })
      .nullable()
      .describe('An address whose code this device has yet to give.'),
  })
  .meta({ id: 'Email' });

export type Email = z.infer<typeof emailSchema>;
