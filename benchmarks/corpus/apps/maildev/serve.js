// Start MailDev on loopback, and send it the same few mails each time.
const net = require("net");
const MailDev = require("maildev");
const nodemailer = require("nodemailer");

if (process.env.VERSION === "old") {
  // Its SMTP server assigns to `closed`, which Node 18 and later define as read-only on streams.
  const { SMTPStream } = require("smtp-server/lib/smtp-stream");
  Object.defineProperty(SMTPStream.prototype, "closed", { value: false, writable: true });
}

const MAILS = [
  {
    from: "Harbour Freight Desk <freight@harbour.example>", to: "goods-in@depot.example",
    subject: "Container 4471 has cleared customs", text: "Collect it from berth 6 before Friday.",
  },
  {
    from: "Accounts <accounts@mill.example>", to: "Purchasing <purchasing@depot.example>", cc: "audit@depot.example",
    subject: "Invoice 2093 for March", text: "Invoice 2093 is attached. 418.00 is due in 30 days.",
    html: "<h1>Invoice 2093</h1><p>418.00 is due in 30 days.</p>",
    attachments: [{ filename: "invoice-2093.txt", content: "418.00" }, { filename: "lines.csv", content: "flour,418" }],
  },
  {
    from: "Portal <no-reply@portal.example>", to: "night-shift@depot.example",
    subject: "Reset your password", text: "Your code is 552901.", html: "<p>Your code is <b>552901</b>.</p>",
  },
  {
    from: "Cold Store <alarms@cold.example>", to: "maintenance@depot.example",
    subject: "Freezer 2 is too warm", text: "It has been at -9 C for an hour.",
  },
];

async function main() {
  const spare = net.createServer();
  await new Promise((done) => spare.listen(0, "127.0.0.1", done));
  const smtp = spare.address().port;
  await new Promise((done) => spare.close(done));
  const relay = { outgoingHost: "127.0.0.1", outgoingPort: smtp }; // to itself, only to enable the controls
  const server = new MailDev({ ip: "127.0.0.1", webIp: "127.0.0.1", smtp, web: Number(process.env.PORT), ...relay });
  await new Promise((done) => server.listen(done));
  const transport = nodemailer.createTransport({ host: "127.0.0.1", port: smtp, ignoreTLS: true });
  for (const [day, mail] of MAILS.entries()) {
    await transport.sendMail({ ...mail, date: new Date(Date.UTC(2024, 2, 4 + day, 9, 30)), messageId: `<${day}@depot.example>` });
  }
}

main();
