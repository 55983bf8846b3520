// The data and handlers, which both releases share.
const did = (...what) => console.log("did", ...what);
const GOODS = ["Rye flour", "Sea salt", "Olive oil", "Cane sugar", "Dried yeast", "Oat flakes", "Cocoa"];
const SHOPS = ["Quay Bakery", "Hilltop Cafe", "Canal Deli", "Station Kiosk", "Park Canteen"];
const STATES = ["Open", "Packed", "Shipped"];
const GERMAN = {
  firstDayOfWeek: 1, dateFormat: "dd.mm.yy", today: "Heute", clear: "Löschen", weekHeader: "KW", accept: "Ja", reject: "Nein",
  dayNames: "Sonntag Montag Dienstag Mittwoch Donnerstag Freitag Samstag".split(" "),
  dayNamesShort: "So Mo Di Mi Do Fr Sa".split(" "), dayNamesMin: "So Mo Di Mi Do Fr Sa".split(" "),
  monthNames: "Januar Februar März April Mai Juni Juli August September Oktober November Dezember".split(" "),
  monthNamesShort: "Jan Feb Mär Apr Mai Jun Jul Aug Sep Okt Nov Dez".split(" "),
};
const german = location.search === "?de";
const action = (label, icon) => ({ label, icon: `pi pi-${icon}`, command: () => did("menu", label) });
const Orders = {
  template: german ? "#delivery" : "#orders",
  data: () => ({
    orders: Array.from({ length: 23 }, (_, i) => ({
      code: `SO-${3101 + i}`, shop: SHOPS[i % 5], goods: GOODS[i % 7], total: 48 + ((i * 37) % 210), state: STATES[i % 3],
    })),
    states: STATES, shops: SHOPS, severity: { Open: "info", Packed: "warning", Shipped: "success" },
    sections: [action("Orders", "shopping-cart"), action("Stock", "th-large"), action("Reports", "chart-bar")],
    rowActions: [action("Duplicate", "copy"), action("Print label", "print"), action("Put on hold", "pause")],
    exports: [action("As CSV", "file"), action("As PDF", "file-pdf")],
    search: "", state: null, mine: false, selected: [], editing: false,
    order: { shop: "Quay Bakery", reference: "", cases: 4, due: new Date(2024, 4, 14), pay: "Invoice", urgent: false, terms: false, note: "" },
    trail: [{ label: "Einstellungen", command: () => did("trail", 1) }, { label: "Lieferung", command: () => did("trail", 2) }],
    home: { icon: "pi pi-home", command: () => did("trail", 0) },
    delivery: { street: "Hafenstraße 12", start: new Date(2024, 4, 14), regions: ["Nord"], slot: "Vormittags", notify: true, stars: 3, pin: "" },
  }),
  methods: {
    did,
    more(event, order) { did("more", order.code); this.$refs.menu.toggle(event); },
    send() {
      did("send");
      this.$toast.add({ severity: "success", summary: "Picking list sent", detail: "8 orders went to the warehouse" });
    },
  },
};
