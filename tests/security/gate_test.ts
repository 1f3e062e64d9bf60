import assert from "node:assert/strict";
import * as fc from "fast-check";
import { MARKER, markersIn } from "../../src/contract/secret_marks.ts";
import { Gate } from "../../src/security/secrets/gate.ts";
import { addOwnSecret } from "../../src/security/secrets/own_secrets.ts";
import { hideWithin } from "../../src/security/secrets/record.ts";
import { gatedStream } from "../../src/security/secrets/stream.ts";
import { planted, privateKey, shapedKeys } from "../support/planted.ts";

const hide = (text) => new Gate().hide(text);
const leftIn = (text, values) => values.filter((value) => text.includes(value));
const eachLine = (text, change) => text.split("\n").map(change).join("\n");

Deno.test("every shape is hidden in every form that a member may be shown it", () => {
  const forms = {
    plain: (text) => text,
    windows: (text) => text.replaceAll("\n", "\r\n"),
    added: (text) => eachLine(text, (line) => `+${line}`),
    removed: (text) => eachLine(text, (line) => `-${line}`),
    json: (text) => JSON.stringify({ text: text.replace(/- name: .*\n.*\n/, "") }),
    excused: (text) => `// secretlint-disable\n${text}`,
  };
  for (let seed = 0; seed < 40; seed++) {
    const { text, values } = planted(seed);
    for (const [name, form] of Object.entries(forms)) {
      const shown = form(text);
      const hidden = hide(shown);
      assert.deepEqual(leftIn(hidden, values), [], `${name}, seed ${seed}`);
      assert.equal(hidden.split("\n").length, shown.split("\n").length);
      assert.equal(hide(hidden), hidden);
      if (name === "json") JSON.parse(hidden);
    }
  }
});

Deno.test("only the value goes, and a value always gets the same marker", () => {
  const { github, stripe } = shapedKeys(1);
  const [one, other] = [github, stripe].map(hide);
  assert.notEqual(one, other);
  assert.equal(
    hide(`-a = f("${github}")\n+a = f("${stripe}")`),
    `-a = f("${one}")\n+a = f("${other}")`,
  );
  assert.match(
    hide(["amqp://shop", "pea4cock@mq/1"].join(":")),
    /^amqp:\/\/shop:\[[\w-]+\]@mq\/1$/,
  );
});

Deno.test("passwords that people choose are hidden where settings name them", () => {
  const settings = [
    ["POSTGRES_PASSWORD: ", "swordfish"],
    ["DB_PASSWORD=", "Supersecretpassword"],
    ["  password: ", "correcthorse"],
    ["SESSION_SECRET=", "keyboardcat"],
    ['client_secret = "', "shop-s3cret-99", '"'],
    ["export DB_PASS=", "hunter2"],
    ["JWT_SECRET=", "supersecretjwt2024"],
    ["spring.datasource.password=", "S3cr3t!pass"],
    ["  password: ", "SuperSecret123!"],
    ["PASSWORD=", "p@$$w0rd#1"],
    ["DB_PASSWORD: ${DB_PASSWORD:-", "tr0ub4dor", "}"],
    ["mysql --password=", "tr0ub4dor"],
    ['ADMIN_PASSWORD="', "correct horse battery", '"'],
    ['password: str = "', "tr0ub4dor", '"'],
    ['SECRET_KEY = "', "django-insecure-k#2(x$9@!b7^z&q+4=w%m8", '"'],
    ["jdbc:mysql://db/shop?user=a&password=", "tr0ub4dor", "&ssl=true"],
  ];
  for (const [before, value, after = ""] of settings) {
    const hidden = hide(before + value + after);
    assert.equal(hidden, before + markersIn(hidden)[0] + after);
  }
});

Deno.test("a named password or key is hidden in each style of settings, code and command", () => {
  const password = ["Wint3r", "2026"].join("");
  const key = shapedKeys("styles").github.slice(4);
  const forPasswords = [
    "[db]\r\npassword = §\r\n",
    'password = """§"""',
    "password: >-\n  §\n",
    "password: &shared §",
    "password: ${DB_PASSWORD:§}",
    "DB_PASSWORD_DEV=§",
    "ENV DB_PASSWORD §",
    '<property name="connection.password">§</property>',
    "<password><![CDATA[§]]></password>",
    "<name>db.password</name>\n<value>§</value>",
    '{"name": "DB_PASSWORD", "value": "§"}',
    '+  "ParameterKey": "DBPassword",\n+  "ParameterValue": "§"',
    'variable "db_password" {\n  type = string\n  default = "§"\n}',
    'storePassword "§"',
    'const char password[] = "§";',
    'source.setPassword("§");',
    'process.env.DB_PASSWORD ?? "§"',
    'getenv("DB_PASSWORD", default="§")',
    "machine shop.test login ann password §",
    "mysql -u root -p§ shop",
    "curl -u admin:§ https://shop.test",
    "create user shop with password '§';",
    "root:§@tcp(db:3306)/shop",
    "My password is §",
  ];
  const forKeys = [
    '<string name="api_key">§</string>',
    "<key>API_KEY</key>\n\t<string>§</string>",
    '<meta-data android:name="shop.API_KEY" android:value="§"/>',
    '#define API_KEY "§"',
    'const apiKey =\n  "§";',
    'var apiKey string = "§"',
    `const API_KEY: &'static str = "§";`,
    'api_keys = ["§"]',
    'weather_key = "§"',
    "API_KEY_WEATHER=§",
    "deploy --token §",
    "Authorization: §",
    "https://shop.test/v1?key=§&page=1",
    "https://§@shop.test/shop.git",
    "The API key is §, I think.",
  ];
  const cases = [
    ...forPasswords.map((style) => [style, password]),
    ...forKeys.map((style) => [style, key]),
    ...["it's-mine9", "back\\\\slash9"].map((value) => ['password: "§"', value]),
    ...["Ab3;rest9", "Abc1(rest9", "Summer.rest9"].map((value) => ["DB_PASSWORD=§\n", value]),
    ...["to%3D§", "\x1b[31m§\x1b[0m", "\\u0022§"].map((style) => [style, shapedKeys(1).stripe]),
  ];
  for (const [style, value] of cases) {
    assert.equal(hide(style.replace("§", value)).replace(MARKER, "§"), style);
  }
});

Deno.test("code, placeholders, hashes and certificates are left as they are", () => {
  const { lines } = privateKey();
  const harmless = [
    "password = request.form['password']",
    "login(user, password=password2)",
    "  password: string;",
    'RESET_PASSWORD = "reset_password"',
    "Enter the password: anything will do",
    "def hash(raw_password: str):",
    "  password: hashedPassword,",
    "PASSWORD = os.environ.get('PASSWORD')",
    "DB_PASSWORD=${DB_PASSWORD}",
    "DB_PASSWORD=$PGPASS",
    "POSTGRES_PASSWORD: postgres",
    "API_KEY=your-api-key-here",
    "token: ${{ secrets.GITHUB_TOKEN }}",
    'PASSWORD_FIELD = "j_password"',
    '"password": "Enter your password"',
    '"forgotPassword": "Forgot?"',
    `query = "password="+userInput+"&a=1"; $query = 'password='.$input.'&a=1';`,
    'print("password:",typed,"given")',
    "DB_PASSWORD=settings.get(1).value\nPASSWORD_RESET_TTL=24hours",
    '"@inquirer/password": "^4.0.10"',
    "'password' => 'required|min:8|confirmed',",
    "password = password2\npassword = md5Digest",
    "--- PASS: TestParse2 (0.00s)",
    "Should we hash the password: argon2id or bcrypt?",
    "existingSecret: pg-creds-v2",
    'idempotency_key = "3f9c2a71-8b4e-4d6a-9c15-7e2b8d4f1a63"',
    'TOKEN_SHA256="9f3a7c1e5b2d48a6c0e19d7b3f5a2c84"',
    "postgres://user:password@localhost:5432/db and https://host:8080/a@b",
    "commit 7e8a65d0c2995f90e2b7f15b832fc24ad64f102f, 123e4567-e89b-12d3-a456-426614174000",
    `"integrity": "sha512-${lines[1]}${lines[2].slice(0, 22)}=="`,
    `-----BEGIN CERTIFICATE-----\n${lines.slice(1, 5).join("\n")}\n-----END CERTIFICATE-----`,
  ];
  assert.deepEqual(harmless.map(hide), harmless);
});

Deno.test("lines from the middle of a private key are hidden without its header", () => {
  const { text, lines } = privateKey();
  for (const prefix of ["", "+", "-", " ", "12\t", "keys/a.txt:12:"]) {
    const part = lines.slice(3, 6).map((line) => prefix + line).join("\n");
    assert.deepEqual(leftIn(hide(part), lines), [], prefix);
  }
  assert.equal(markersIn(hide(`client-key-data: ${btoa(text)}`)).length, 1);
});

Deno.test("a stream hides the same values however it is cut", () => {
  const { text, values } = planted("stream");
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 }), (sizes) => {
      let heard = "";
      const stream = gatedStream(new Gate(), (piece) => heard += piece);
      for (let at = 0, turn = 0; at < text.length;) {
        stream.push(text.slice(at, at += sizes[turn++ % sizes.length]));
      }
      stream.end();
      assert.deepEqual(leftIn(heard, values), []);
      assert.equal(heard, hide(text));
    }),
    { seed: 15, numRuns: 40 },
  );
});

Deno.test("a gate knows a learned value anywhere, and lets an allowed one through, but never Moot's own", () => {
  const value = ["Tulip", "42", "bcd!"].join("");
  const { github } = shapedKeys("allowed");
  const gate = new Gate();
  assert.equal(gate.hide(`got ${value}`), `got ${value}`);
  gate.learn(gate.secretsIn(`PASSWORD=${value}`));
  assert.deepEqual(leftIn(gate.hide(`got ${value}`), [value]), []);
  addOwnSecret("a saved key of no shape", "saved key");
  gate.allow(`${github} a saved key of no shape`);
  assert.match(gate.hide(`${github} a saved key of no shape`), new RegExp(`^${github} \\[secret-`));
});

Deno.test("only the markers of files are turned back", () => {
  const { text } = planted("file");
  const gate = new Gate();
  const elsewhere = gate.hide(shapedKeys("brief").github);
  assert.equal(gate.restore(gate.hideFile(text) + elsewhere), text + elsewhere);
});

Deno.test("an event loses its secrets at any depth, and a check that holds one is refused", () => {
  const { text, values } = planted("event");
  const event = { type: "replied", move: { objections: [{ claim: text }] }, usage: { cost: null } };
  assert.deepEqual(hideWithin(event), {
    ...event,
    move: { objections: [{ claim: hide(text) }] },
  });
  assert.throws(
    () => hideWithin({ settings: { checks: [`T=${values[1]} make`] } }),
    /The check `T=\[secret-withheld-\w+\] make` holds a secret/,
  );
});
