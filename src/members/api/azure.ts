// Azure's portal shows many addresses for one resource. Moot calls the ones that need no api-version.

const HOST = /\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)$/;
/** The resource, one of its APIs or a deployment, once an operation's name is taken off the end. */
const PORTAL_PATH =
  /^(\/openai(\/deployments\/[^/]+)?|\/anthropic|\/models|\/api\/projects\/[^/]+)?$/;

export const isAzure = (url: URL): boolean => HOST.test(url.hostname);

/** Where the API is, given the path that was pasted. An unknown path is left as it is. */
export function azurePath(path: string, isAnthropic: boolean): string {
  if (!PORTAL_PATH.test(path)) return path;
  return isAnthropic || path === "/anthropic" ? "/anthropic/v1" : "/openai/v1";
}

/** The deployment that an address names. Requests give it as their model. */
export function azureDeployment(address: string | undefined): string | undefined {
  const url = URL.parse(address ?? "");
  if (!url || !isAzure(url)) return undefined;
  return url.pathname.match(/^\/openai\/deployments\/(\w[\w.-]*)/)?.[1];
}
