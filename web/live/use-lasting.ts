import { useEffect, useState } from 'preact/hooks';

/** Whether a condition has held, without a break, for so long. */
export function useLasting(holds: boolean, milliseconds: number): boolean {
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = holds ? setTimeout(() => setLasted(true), milliseconds) : undefined;
    return () => clearTimeout(timer);
  }, [holds]);
  return holds && hasLasted;
}
