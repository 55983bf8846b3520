// The data and handlers, which both releases share.
const did = (...what) => console.log("did", ...what);
const DEPOTS = ["Leeds", "Bristol", "Dundee", "Norwich", "Swansea"];
const KINDS = ["Panel van", "Tipper", "Minibus", "Flatbed"];
const STATES = ["Available", "On hire", "In workshop"];
const vehicles = Array.from({ length: 27 }, (_, i) => ({
  code: `FL-${210 + i * 3}`, kind: KINDS[i % 4], depot: DEPOTS[i % 5], miles: 12040 + ((i * 7919) % 80000),
  state: STATES[i % 3], insured: i % 4 !== 2, rate: 55 + (i % 6) * 9,
}));
const link = ({ value }) => (value ? `<a href="vehicles/${value}">${value}</a>` : "");
const actions = ({ node, data }) => node.rowPinned ? "" : `<button onclick="did('book', '${data.code}')">Book</button>
  <button title="Retire" onclick="did('retire', '${data.code}')">✕</button>`;
const shared = {
  rowData: vehicles,
  pinnedBottomRowData: [{ kind: "Whole fleet", miles: vehicles.reduce((sum, vehicle) => sum + vehicle.miles, 0) }],
  pagination: true,
  paginationPageSize: 6,
  overlayNoRowsTemplate: "<span>No vehicles to show</span>",
  onSortChanged: () => did("sort", sorted()),
  onRowSelected: ({ data }) => did("select", data.code),
  onFilterChanged: ({ api }) => did("filter", Object.keys(api.getFilterModel()).join()),
  onPaginationChanged: ({ api, newPage }) => newPage && did("page", api.paginationGetCurrentPage()),
  onColumnGroupOpened: () => did("group"),
  onCellValueChanged: ({ data, colDef, newValue }) => did("change", data.code, colDef.field, newValue),
};
const miles = ({ value }) => value.toLocaleString("en-GB");
