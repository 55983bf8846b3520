// Start Verdaccio on a spare port, add an account, publish the packages, and stop it again.
const { spawn, execFileSync } = require("child_process");
const crypto = require("crypto");
const fs = require("fs");
const net = require("net");

const PACKAGES = [
  ["barcode-check", ["0.9.0", "1.0.0", "1.2.3"], "Checks EAN and UPC digits", "MIT", { "unit-weights": "^2.0.0", "pallet-plan": "~0.4.0" }],
  ["pallet-plan", ["0.4.1"], "Stacks cartons on a pallet", "ISC", {}],
  ["unit-weights", ["2.0.0", "2.1.0"], "Converts pounds and kilograms", "Apache-2.0", {}],
];

async function put(url, body, headers = {}) {
  const options = { method: "PUT", body: JSON.stringify(body), headers: { "content-type": "application/json", ...headers } };
  const answer = await fetch(url, options);
  if (!answer.ok) throw new Error(`${url}: ${await answer.text()}`);
  return answer.json();
}

function publication(base, name, version, description, license, dependencies) {
  const team = { name: "Depot tooling", email: "tooling@depot.example" };
  const readme = `# ${name}\n\n${description}.\n\n## Usage\n\nSee the [manual](https://depot.example/manual/${name}).\n\n- No native code\n- Works offline\n`;
  const manifest = {
    name, version, description, license, dependencies, readme,
    author: team,
    keywords: ["depot", name.split("-")[0]],
    devDependencies: { "depot-lint": "^3.1.0" },
    engines: { node: ">=18", npm: ">=9" },
    homepage: `https://depot.example/${name}`,
    bugs: { url: `https://depot.example/${name}/issues` },
    repository: { type: "git", url: `https://depot.example/git/${name}.git` },
  };
  fs.mkdirSync("package", { recursive: true });
  fs.writeFileSync("package/package.json", JSON.stringify(manifest));
  const tarball = execFileSync("tar", ["cz", "package"]);
  const file = `${name}-${version}.tgz`;
  const dist = { shasum: crypto.createHash("sha1").update(tarball).digest("hex"), tarball: `${base}/${name}/-/${file}` };
  return {
    _id: name, name, description, readme,
    "dist-tags": { latest: version },
    versions: { [version]: { ...manifest, _id: `${name}@${version}`, dist } },
    _attachments: { [file]: { content_type: "application/octet-stream", data: tarball.toString("base64"), length: tarball.length } },
  };
}

async function main() {
  for (const path of ["storage", "htpasswd"]) fs.rmSync(path, { recursive: true, force: true });
  const spare = net.createServer();
  await new Promise((done) => spare.listen(0, "127.0.0.1", done));
  const address = `127.0.0.1:${spare.address().port}`;
  await new Promise((done) => spare.close(done));
  const base = `http://${address}`;
  const server = spawn("verdaccio", ["--config", "config.yaml", "--listen", address], { stdio: "ignore" });
  try {
    while (!(await fetch(`${base}/-/ping`).catch(() => null))) {
      if (server.exitCode !== null) throw new Error("Verdaccio did not start");
      await new Promise((done) => setTimeout(done, 300));
    }
    const { token } = await put(`${base}/-/user/org.couchdb.user:depot`, { name: "depot", password: "loading-bay" });
    for (const [name, versions, ...rest] of PACKAGES) {
      for (const version of versions) {
        await put(`${base}/${name}`, publication(base, name, version, ...rest), { authorization: `Bearer ${token}` });
      }
    }
  } finally {
    server.kill();
  }
}

main();
