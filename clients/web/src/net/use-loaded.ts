import { useEffect, useState } from "preact/hooks";
import { retrying } from "./calls";
import { asCallError, type CallError } from "./errors";

export interface Loaded<T> {
  value?: T;
  error?: CallError;
}

/** The result of a call that changes nothing. It is made again whenever `key` changes. */
export function useLoaded<T>(load: () => Promise<T>, key: string): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T> & { key?: string }>({});
  useEffect(() => {
    let wanted = true;
    retrying(load, () => wanted).then(
      (value) => wanted && setLoaded({ key, value }),
      (error) => wanted && setLoaded({ key, error: asCallError(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return loaded.key === key ? loaded : {};
}
