import assert from "node:assert/strict";
import { homedir } from "node:os";
import { join } from "node:path";
import { looksSecret } from "../../src/security/secrets/names.ts";
import { objectionTo, realLocation } from "../../src/workspace/paths.ts";
import { withheldBy } from "../../src/workspace/withheld.ts";

Deno.test("secret-looking names are told from examples, fixtures and code", () => {
  const secret = [
    ...[".env", "api/.env.local", ".ENV", "prod.env", ".envrc", ".env~", "tests/.env", ".npmrc"],
    ...["id_ed25519", "tls/server.key", "a.pem", "config/secrets.yml", "credentials.json"],
    ...["infra/terraform.tfstate", "prod.tfvars", "envs/eu.tfvars.json", "a.tfstate.1.backup"],
    ...["tests/certs/prod.key", "spec/id_rsa", "test/privkey.pem", "testdata/production.key"],
    ...["server.key.bak", "server.key~", "a.pem.orig", "server.key.2024-01-02", "server copy.key"],
    ...[".env copy", ".env (1)", "prod.env.old", "credentials copy 2.json", "Copy of .env"],
    ...["dist-signing.key", "schema-registry.jks", "dist/.env", "template-service.pem"],
    ...["secrets/db_password.txt", "deploy/.secrets/stripe", "db_password.txt", "api-key.txt"],
    ...[".npmrc.bak", "..env.swp", "#.env#", "_netrc", "prod.kubeconfig", "vpn/office.ovpn"],
  ];
  const harmless = [
    ...[".env.example", ".env.sample", "example.env", ".env.local.template", "id_rsa.pub"],
    ...["tests/fixtures/.env", "testdata/a.key", "test/tls.pem", "src/secrets.ts", ".env.d.ts"],
    ...["environment.yml", "node_modules/x/ca.pem", "keyboard.json", "credentials.py"],
    ...[".env.dist", "prod.tfvars.example", "example.tfvars", "secrets/README.md", "secrets/"],
    ...["src/secrets/store.java", "secrets/.gitkeep", "reset_password.txt", "monkey.txt", "token"],
  ];
  assert.deepEqual(secret.filter((path) => !looksSecret(path)), []);
  assert.deepEqual(harmless.filter(looksSecret), []);
});

Deno.test("exclusions read as in .gitignore, and an inclusion overrides them", () => {
  const withheld = withheldBy({
    exclude: ["vendor/", "*.sql", "./docs/plans", "/top", "app/[id]/(shop)", "!odd"],
    include: ["vendor/ours", ".env.test"],
  });
  const hidden = ["vendor/", "a/vendor/b", "db/.x.sql", "docs/plans/q", "top", "app/[id]/(shop)/a"];
  const open = ["vendors/a", "x/docs/plans", "a/top", "vendor/ours/a", "api/.env.test", "src/a.ts"];
  assert.deepEqual([...hidden, "!odd", "vendor/a\nb"].filter((path) => !withheld(path)), []);
  assert.deepEqual(open.filter(withheld), []);
});

Deno.test("system, home, hidden and data folders cannot be workspaces; projects can", () => {
  const home = realLocation(homedir());
  const refused = (path) => objectionTo(realLocation(path), "/srv/apps/moot") !== null;
  const bad = [
    ...["/", "/etc", "/etc/ssh", "/usr/lib", "/proc/1", "/tmp", "/var", "/home", "/root", home],
    ...[join(home, ".ssh"), join(home, ".config/app"), "/srv/apps", "/srv/apps/moot/meetings"],
    "/srv/apps/moot-work/m1",
  ];
  const fine = ["/opt/a", "/srv/b", "/var/www/c", "/tmp/d", "/root/e", join(home, "f/.g")];
  assert.deepEqual(bad.filter((path) => !refused(path)), []);
  assert.deepEqual([...fine, "/srv/apps/moot2"].filter(refused), []);
});
