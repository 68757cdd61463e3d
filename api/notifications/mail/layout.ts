// One list of parts gives both a mail's text and its HTML. Nothing in it is fetched, so opening it tells us nothing.
import type { SendMailOptions } from 'nodemailer';
import { encodeWord } from 'nodemailer/lib/mime-funcs';
import { type Html, html } from '../../core/http/html.ts';
import type { Settings } from '../../core/settings.ts';
import { mailText } from './text.ts';

export type Part =
  | { is: 'heading' | 'sentence' | 'quote' | 'small' | 'code'; text: string }
  | { is: 'button' | 'link'; text: string; url: string }
  | { is: 'picture'; text: string; url: string; jpeg: Buffer };

export type Mail = { language: string; subject: string; parts: Part[] };

/** Mail programs drop style sheets. */
const STYLES = {
  body: 'margin:0;padding:16px;background:#f6efe4;color:#2a1d14',
  page: 'max-width:400px;margin:0 auto;font:16px/1.5 system-ui,sans-serif;overflow-wrap:anywhere',
  heading: 'margin:24px 0 4px;font-size:22px;line-height:1.3',
  sentence: 'margin:0 0 12px',
  quote: 'margin:0 0 12px;padding:8px 12px;border-radius:8px;background:#fffaf2;white-space:pre-line',
  small: 'margin:12px 0 0;font-size:13px;color:#6b5a4c',
  code: 'margin:16px 0 4px;font:bold 32px/1.2 ui-monospace,monospace;letter-spacing:3px',
  picture: 'display:block;width:100%;max-width:400px;height:auto;margin:0 0 12px;border:0;border-radius:12px',
  button:
    'display:block;margin:0 0 24px;padding:12px;border-radius:12px;background:#a8321f;color:#fff;font-weight:bold;text-align:center;text-decoration:none',
};

const ENCODED_WORD_LENGTH = 52;

const pictureId = (index: number): string => `board-${index}@carrom`;

function asHtml(part: Part, index: number): Html {
  const { text } = part;
  switch (part.is) {
    case 'heading':
      return html`<h2 style="${STYLES.heading}">${text}</h2>`;
    case 'button':
      return html`<a href="${part.url}" style="${STYLES.button}">${text}</a>`;
    case 'link':
      return html`<p style="${STYLES.small}"><a href="${part.url}" style="color:inherit">${text}</a></p>`;
    case 'picture':
      return html`<a href="${part.url}"><img src="cid:${pictureId(index)}" alt="${text}" width="400" style="${STYLES.picture}"></a>`;
    default:
      return html`<p style="${STYLES[part.is]}">${text}</p>`;
  }
}

function asText(part: Part): string[] {
  if (part.is === 'picture') return [];
  // Marked line by line, so that a message cannot pass for our own words.
  if (part.is === 'quote') return [part.text.replace(/^/gm, '> ')];
  return ['url' in part ? `${part.text}:\n${part.url}` : part.text];
}

export function layOut({ SITE_NAME }: Settings, { language, subject, parts: own }: Mail): SendMailOptions {
  const parts: Part[] = [...own, { is: 'small', text: SITE_NAME ?? 'Carrom Anytime' }];
  const direction = mailText(language)('direction');
  const page = html`<!doctype html>
<html lang="${language}" dir="${direction}">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width"></head>
<body style="${STYLES.body}"><div lang="${language}" dir="${direction}" style="${STYLES.page}">
${parts.map((part, index) => html`${asHtml(part, index)}\n`)}</div></body>
</html>`;
  return {
    // A name that looks like an encoded word would be decoded by the reader's program, to any text at all.
    subject: subject.includes('=?') ? encodeWord(subject, 'B', ENCODED_WORD_LENGTH) : subject,
    text: `${parts.flatMap(asText).join('\n\n')}\n`,
    html: page.text,
    headers: { 'Content-Language': language },
    attachments: parts.flatMap((part, index) =>
      part.is === 'picture' ? { cid: pictureId(index), filename: 'board.jpg', content: part.jpeg } : [],
    ),
  };
}
