// The data and handlers, which both releases share.
const did = (...what) => console.log("did", ...what);
const japanese = location.search === "?ja";
const ROOMS = ["Atrium", "Boathouse", "Cellar", "Dome"];
const TEAMS = ["Finance", "Legal", "Design", "Support", "Logistics"];
const choices = (labels) => labels.map((label) => ({ label, value: label }));
const column = (name, label, sortable = true) => ({ name, label, field: name, sortable, align: "left" });
const Rooms = {
  template: japanese ? "#supplies" : "#bookings",
  data: () => ({
    drawer: true, tab: "upcoming", search: "", room: "Atrium", cancelled: false, selected: [], booking: false,
    rooms: choices(ROOMS), layouts: choices(["Boardroom", "Theatre"]),
    pages: [["event", "Bookings"], ["meeting_room", "Rooms"], ["receipt", "Invoices"]],
    paging: { page: 1, rowsPerPage: 5 },
    columns: [column("code", "Booking"), column("team", "Team"), column("room", "Room"), column("seats", "Seats"), column("actions", "", false)],
    bookings: Array.from({ length: 17 }, (_, i) => ({ code: `BK-${701 + i}`, team: TEAMS[i % 5], room: ROOMS[i % 4], seats: 4 + ((i * 7) % 23) })),
    form: { title: "", seats: 8, room: "Dome", layout: "Boardroom", catering: false, weekly: false, note: "" },
    supply: { name: "", unit: "箱", day: "2024/05/14", urgent: false, receipt: false },
    units: choices(["箱", "個", "束"]),
    supplyColumns: [column("name", "品名"), column("stock", "在庫数"), column("actions", "操作", false)],
    supplies: ["コピー用紙", "封筒", "電池", "付箋", "トナー", "名札", "養生テープ"].map((name, i) => ({ name, stock: 12 + i * 9 })),
  }),
  watch: {
    tab: (name) => did("tab", name),
    "paging.page": (page) => did("page", page),
    "paging.sortBy": (name) => did("sort", name),
    selected: (rows) => did("select", rows.map((row) => row.code).join()),
    cancelled: () => did("cancelled"),
    room: (room) => did("room", room),
    "form.layout": (layout) => did("layout", layout),
    "form.catering": () => did("catering"),
    "form.weekly": () => did("weekly"),
    "supply.urgent": () => did("urgent"),
    "supply.receipt": () => did("receipt"),
    "supply.day": (day) => did("day", new Date(day).getDate()),
  },
  methods: {
    did,
    remind() {
      did("remind");
      const actions = [{ label: "Undo", handler: () => did("undo") }];
      this.$q.notify({ message: "5 reminders were sent", timeout: 0, position: "bottom-left", actions });
    },
  },
};
