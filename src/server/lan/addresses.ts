/** Bridges to containers and virtual machines, where no phone will be. */
const VIRTUAL = /^(docker|br-|veth|virbr|vmnet|vboxnet|bridge|podman|cni|lxc|lxd)/i;

/** This machine's IPv4 addresses beyond loopback, as they are now, the likeliest first. */
export function ownAddresses(): string[] {
  const rank = ({ name, address }: Deno.NetworkInterfaceInfo) =>
    Number(VIRTUAL.test(name) || address.startsWith("169.254."));
  return Deno.networkInterfaces()
    .filter(({ family, address }) => family === "IPv4" && !address.startsWith("127."))
    .sort((a, b) => rank(a) - rank(b))
    .map(({ address }) => address);
}

export function ownNames(): string[] {
  const name = Deno.hostname().toLowerCase();
  return [...new Set([name, `${name.split(".")[0]}.local`])];
}
