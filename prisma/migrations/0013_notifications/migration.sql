-- CreateTable
CREATE TABLE "lanes" (
    "name" TEXT NOT NULL,
    "paused" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "lanes_pkey" PRIMARY KEY ("name")
);

INSERT INTO lanes (name) SELECT DISTINCT lane FROM jobs WHERE kind = 'webhook';

-- Waiting jobs take one shape, with players' ids in place of their names.

-- A push's payload and a webhook's become alike. The oldest webhook jobs hold the whole event.
UPDATE jobs SET payload = (payload - 'notice') || (payload->'notice') WHERE payload ? 'notice';
UPDATE jobs SET payload = (payload->'data')
  || jsonb_build_object('kind', substr(payload->>'type', length('match.') + 1), 'playerId', payload#>'{data,player,id}')
WHERE payload ? 'data';

-- The oldest jobs hold English sentences, which are read back into the facts that later ones hold.
UPDATE jobs SET payload = payload || jsonb_build_object('fact', CASE payload->>'kind'
  WHEN 'turn' THEN CASE WHEN deeds IS NULL THEN '{}' ELSE jsonb_build_object(
    'who', left(body, strpos(body, ' ' || deeds || '.') - 1),
    'toPlace', body LIKE '%. You have a coin to place.',
    'turn', jsonb_build_object(
      'potted', coalesce(array_position(numbers, substring(deeds FROM 'pocketed (\w+)')), substring(deeds FROM '\d+')::int, 0),
      'queen', CASE WHEN deeds ~ 'covered' THEN 'covered' WHEN deeds ~ 'did not cover' THEN 'returned' END,
      'foul', deeds ~ 'fouled',
      'wonBoard', CASE WHEN deeds ~ 'the board' THEN deeds ~ 'won' END,
      'last', CASE deeds WHEN 'placed a coin' THEN 'place' WHEN 'passed' THEN 'pass' ELSE 'shot' END,
      'broke', deeds = 'broke')) END
  WHEN 'joined' THEN jsonb_build_object(
    'who', substring(title FROM '^(.*) joined$'),
    'next', substring(body FROM '^(.*) is next to shoot\.$'),
    'missing', coalesce(array_position(numbers, substring(body FROM '^Waiting for (\w+) more\.$')), 0),
    'status', CASE WHEN body ~ '(your turn|next to shoot)\.$' THEN 'playing' WHEN body ~ 'you won\.$' THEN 'over' ELSE 'open' END)
  WHEN 'challenge' THEN jsonb_build_object(
    'who', substring(title FROM '^(.*) (?:wants a rematch|challenges you)$'), 'rematch', title LIKE '% wants a rematch')
  WHEN 'reminder' THEN jsonb_build_object('hoursLeft', CASE WHEN title = 'Time is running out' THEN coalesce(
    substring(body FROM '^You have less than (\d+) days')::int * 24, substring(body FROM '^You have less than (\d+) hours')::int, 1) END)
  WHEN 'nudge' THEN jsonb_build_object('who', substring(title FROM '^(.*) nudged you$'))
  WHEN 'ended' THEN jsonb_build_object(
    'who', nullif(substring(body FROM '^(.*) (?:resigned|ran out of time|left)\.$'), 'You'),
    'won', CASE title WHEN 'You won' THEN true WHEN 'You lost' THEN false END,
    'reason', coalesce(substring(body FROM ' (resigned|time|left)\.$'), ''))
  WHEN 'question' THEN jsonb_build_object(
    'who', substring(title FROM '^(.*) (?:has a question for you|answered your question|passed on your question)$'),
    'type', CASE WHEN title LIKE '% has a question for you' THEN 'asked' END,
    'declined', title LIKE '% passed on your question')
  ELSE '{}' END)
FROM (
  SELECT id AS job_id, title, body, '{one,two,three,four,five,six,seven,eight,nine}'::text[] AS numbers,
    substring(body FROM ' ((?:(?:pocketed \w+|covered the queen|did not cover the queen|fouled|won the board|lost the board)(?:, | and )?)+|placed a coin|passed|broke|missed)\.(?: You have a coin to place\.)?$') AS deeds
  -- Without the marks that isolate a right-to-left name. They are given as bytes, which SQL_ASCII takes too.
  FROM jobs, convert_from('\xe281a87ce281a9', 'UTF8') marks,
    regexp_replace(payload->>'title', marks, '', 'g') title, regexp_replace(payload->>'body', marks, '', 'g') body
  WHERE payload ? 'title'
) worded WHERE id = job_id;

UPDATE jobs SET payload = jsonb_build_object('kind', 'test', 'playerId', payload->'playerId', 'matchId', NULL)
WHERE payload->>'kind' = 'test';

UPDATE jobs SET payload = jsonb_build_object(
  'kind', 'competition.' || (payload#>>'{fact,type}'),
  'playerId', payload#>'{player,id}',
  'matchId', payload->'matchId',
  'metadata', payload#>'{competition,metadata}',
  'deadline', (extract(epoch FROM created_at) * 1000)::bigint + (payload#>>'{fact,hoursLeft}')::bigint * 3600000,
  'competition', jsonb_build_object('id', payload#>'{competition,id}', 'round', payload->'round', 'winner', payload->'winner'),
  'who', CASE WHEN payload#>>'{fact,type}' = 'ended' THEN (payload->>'winner')::uuid ELSE (
    SELECT coalesce(nullif(first_id, (payload#>>'{player,id}')::uuid), second_id) FROM fixtures
    WHERE competition_id = (payload#>>'{competition,id}')::uuid AND round = (payload->>'round')::int
      AND (payload#>>'{player,id}')::uuid IN (first_id, second_id) LIMIT 1) END
) || jsonb_strip_nulls(jsonb_build_object('decidedBy', payload#>'{fact,decidedBy}'))
WHERE payload ? 'competition';

UPDATE jobs SET payload = jsonb_build_object(
  'kind', 'match.' || (payload->>'kind'),
  'playerId', reader,
  'matchId', payload->'matchId',
  'metadata', payload->'metadata',
  'deadline', (extract(epoch FROM created_at) * 1000)::bigint + (fact->>'hoursLeft')::bigint * 3600000,
  'match', jsonb_build_object('seq', payload->'seq', 'result', payload->'result', 'players', players),
  'who', CASE WHEN fact->>'who' IS NULL THEN reader ELSE coalesce((others->>(fact->>'who'))::uuid, only_other) END
) || jsonb_strip_nulls(jsonb_build_object('offeredBy', payload->'offeredBy')) || CASE payload->>'kind'
  WHEN 'turn' THEN jsonb_build_object('after', (fact->'turn') || jsonb_build_object('toPlace', fact->'toPlace'))
  WHEN 'joined' THEN jsonb_build_object('status', fact->'status', 'missing', fact->'missing',
    'next', CASE WHEN fact->>'next' IS NULL THEN reader ELSE coalesce((others->>(fact->>'next'))::uuid, only_other) END)
  WHEN 'challenge' THEN jsonb_build_object('rematch', fact->'rematch')
  WHEN 'offer' THEN jsonb_build_object('offer', fact->'kind')
  WHEN 'cancelled' THEN jsonb_build_object('agreed', fact->'agreed')
  WHEN 'ended' THEN jsonb_build_object('won', fact->'won', 'reason', fact->'reason')
  WHEN 'question' THEN jsonb_build_object('step',
    CASE WHEN fact->>'type' = 'asked' THEN 'asked' WHEN (fact->>'declined')::bool THEN 'passedOn' ELSE 'answered' END)
  WHEN 'message' THEN jsonb_build_object('messageId', fact->'messageId')
  ELSE '{}' END
FROM (
  SELECT id AS job_id, payload->'fact' AS fact, reader, seated.*
  FROM jobs, CAST(payload->>'playerId' AS uuid) reader, CAST(payload#>>'{player,seat}' AS int) told_seat, LATERAL (
    -- The reader keeps the seat that the event gave, even if the match has been reseated or removed since.
    SELECT jsonb_agg(CASE WHEN number = told_seat THEN reader WHEN told_seat IS NULL THEN player_id ELSE nullif(player_id, reader) END
        ORDER BY number) AS players,
      jsonb_object_agg(name, player_id) FILTER (WHERE player_id <> reader) AS others,
      -- Between two players, a name that has changed since can only be the other's.
      CASE WHEN count(seat) = 2 THEN (array_agg(player_id) FILTER (WHERE player_id <> reader))[1] END AS only_other
    FROM generate_series(0, 3) number
    LEFT JOIN seats ON match_id = (payload->>'matchId')::uuid AND seat = number
    LEFT JOIN players ON players.id = player_id
    WHERE seat IS NOT NULL OR number <= told_seat
  ) seated
  WHERE payload ? 'fact'
) old WHERE id = job_id;
