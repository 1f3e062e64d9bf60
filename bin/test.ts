const args = ["test", "-A", "--no-check", ...(Deno.args.length ? Deno.args : ["tests"])];
Deno.exit((await new Deno.Command(Deno.execPath(), { args }).spawn().status).code);
