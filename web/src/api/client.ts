import { QueryClient } from "@tanstack/react-query";
import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

export type Shapes = components["schemas"];

export const api = createClient<paths>();

// The server is usually on this machine, so being offline is no reason to wait.
export const queries = new QueryClient({
  defaultOptions: {
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

/** A verdict that says no. */
export class Refused extends Error {
  constructor(
    readonly verdict: { outcome: string; reason: string; rules: string[] },
    readonly status = 0,
  ) {
    super(verdict.reason);
  }
}

type Call<Answer> = Promise<{ data?: Answer; error?: unknown; response: Response }>;

/** The whole verdict of a call. It throws `Refused`, or an error if there was no answer. */
export async function verdict<Answer>(call: Call<Answer>): Promise<Answer> {
  const { data, error, response } = await call.catch((cause: unknown) => {
    throw new Error("The workbench does not answer. Is apnap serve still running?", { cause });
  });
  if (data !== undefined) return data;
  if (typeof error === "object" && error !== null && "reason" in error) {
    throw new Refused(error as Refused["verdict"], response.status);
  }
  throw new Error(`The server answered ${response.status} ${response.statusText}`);
}

export async function result<Result>(call: Call<{ result: Result }>): Promise<Result> {
  return (await verdict(call)).result;
}

/** The options of a call whose body is a file. */
export function sending(file: Blob) {
  return {
    body: "",
    bodySerializer: () => file,
    headers: { "Content-Type": "application/octet-stream" },
  };
}

export function refresh(...queryKey: unknown[]) {
  return queries.invalidateQueries({ queryKey });
}
