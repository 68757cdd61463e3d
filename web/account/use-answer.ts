import { useEffect, useState } from 'preact/hooks';
import { client } from '../online/identity.ts';
import { useTask } from '../online/use-task.ts';

type Asked<Answer> = { answer: Answer | null; error: string | null; askAgain: () => void };

/** The server's answer to a request that is sent when the component appears. */
export function useAnswer<Answer>(method: string, path: string): Asked<Answer> {
  const [answer, setAnswer] = useState<Answer | null>(null);
  const { error, run } = useTask();
  const askAgain = (): void => void run(async () => setAnswer(await client.request<Answer>(method, path)));
  useEffect(askAgain, []);
  return { answer, error, askAgain };
}
