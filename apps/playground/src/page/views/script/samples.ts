/** The first script, for the sample extensions. */
export const SHOP_SCRIPT = `// Finds out when each customer's parcel arrives.
const arrivals = [];
for (const email of ['orders@example.com', 'office@example.org']) {
  const customer = await tools.shop__find_customer({ email });
  const order = await tools.shop__latest_order(customer.structuredContent);
  const parcel = await tools.shop__track_parcel(order.structuredContent);
  console.log(email, 'has the order', order.structuredContent.order_id);
  arrivals.push({ email, ...parcel.structuredContent });
}
return arrivals;
`;

/** The first script for a config of the user's, whose tools may do anything. So it calls none. */
export const LISTING_SCRIPT = `// Call a tool as: await tools.NAME({ ... })
return Object.keys(tools);
`;
