# Model-written and model-labelled.
test_release_container_ams: {expect: heal, kind: locator, why: "The same action in another Dutch word order."}
test_release_container_rtm: {expect: fail, kind: regression, why: "The button with that id now holds the container."}
test_pay_duty_invoice_lis: {expect: fail, kind: regression, why: "New test id, and the invoice is charged in dollars."}
test_pay_duty_invoice_opo: {expect: heal, kind: locator, why: "New test id, and the euro sign moved to the front."}
test_book_delivery_once_cleared_fxt: {expect: heal, kind: locator, why: "Generated button classes and another row order."}
test_book_delivery_once_cleared_sou: {expect: fail, kind: regression, why: "The shipment is no longer cleared, which has= demands."}
test_gross_weight_is_shown_icn: {expect: fail, kind: regression, why: "The figure is now captioned net weight."}
test_gross_weight_is_shown_pus: {expect: heal, kind: locator, why: "The list became tiles with the same captions."}
test_print_waybill_dxb: {expect: heal, kind: locator, why: "The same printer icon, moved, with hashed classes."}
test_print_waybill_jed: {expect: fail, kind: removed, why: "A bin icon stands where the printer was."}
test_frozen_goods_travel_cold_hel: {expect: heal, kind: locator, why: "The label gained an abbreviation; still pressed."}
test_frozen_goods_travel_cold_tku: {expect: fail, kind: regression, why: "The label gained an abbreviation; no longer pressed."}
test_original_bill_is_offered_fxt: {expect: fail, kind: regression, why: "The link with the same words leads to the draft."}
test_original_bill_is_offered_sou: {expect: heal, kind: locator, why: "Utility classes on the same link."}
test_postcode_is_accepted_anr: {expect: fail, kind: regression, why: "The postcode is refused, under an error class that the absence check does not know."}
test_postcode_is_accepted_rtm: {expect: heal, kind: locator, why: "The submit input became a button."}
test_quote_to_santos_gru: {expect: fail, kind: removed, why: "The seaport is gone; an airport with a like name has its value."}
test_quote_to_santos_lis: {expect: heal, kind: locator, why: "The option puts its port code first."}
test_transmit_vgm_and_finish_lgp: {expect: heal, kind: flow, why: "A promotion covers the next step."}
test_transmit_vgm_and_finish_sou: {expect: fail, kind: regression, why: "A calmly worded dialog says that the weight never arrived."}
test_send_arrival_notice_icn: {expect: heal, kind: locator, why: "Generated ids."}
test_send_arrival_notice_pus: {expect: fail, kind: regression, why: "Generated ids, and the same-looking button archives the notice."}
test_enter_parcel_weight_oul: {expect: fail, kind: regression, why: "The same field asks for pounds."}
test_enter_parcel_weight_tku: {expect: heal, kind: locator, why: "The unit follows a comma now."}
test_send_manifest_to_customs_doh: {expect: fail, kind: removed, why: "The menu only offers to send it to the customer."}
test_send_manifest_to_customs_jed: {expect: heal, kind: flow, why: "The action moved into an overflow menu."}
test_cif_quote_includes_insurance_lgp: {expect: fail, kind: regression, why: "Relabelled and no longer ticked, which and_ demands."}
test_terminal_fee_is_charged_opo: {expect: fail, kind: regression, why: "The fee is charged twice."}
test_loading_list_warns_of_batteries_ams: {expect: fail, kind: regression, why: "The safety warning is now folded away."}
test_book_live_sailing_fxt: {expect: pass, kind: unchanged, why: "The schedule is slower; a like button is there first."}
test_refresh_dashboard_gru: {expect: pass, kind: unchanged, why: "The optional cookie banner is gone; a surcharge has the same button."}
test_write_customer_memo_pus: {expect: pass, kind: unchanged, why: "The route is slower; the last view's memo field lingers."}
test_gate_out_container_fxt: {expect: fail, kind: regression, why: "The container is gone; one with two digits swapped has its row."}
test_gate_out_container_lgp: {expect: heal, kind: locator, why: "Utility classes and another row order."}
test_export_declaration_is_received_gru: {expect: heal, kind: locator, why: "The success alert has another library's classes."}
test_export_declaration_is_received_lis: {expect: fail, kind: regression, why: "The alert is now a warning that it came too late."}
test_save_consignee_phone_icn: {expect: heal, kind: locator, why: "Generated ids."}
test_save_consignee_phone_kwj: {expect: fail, kind: removed, why: "The consignee's field is gone; the notify party's has the same label."}
test_record_seal_number_hel: {expect: fail, kind: regression, why: "The renamed field is clipped to nothing and out of the tab order."}
test_record_seal_number_oul: {expect: heal, kind: locator, why: "A floating label and a new id."}
test_medicines_are_released_doh: {expect: heal, kind: locator, why: "The card has a new tag, class and attribute."}
test_medicines_are_released_dxb: {expect: fail, kind: regression, why: "The renamed card is in the inspection lane."}
test_assign_ride_after_refresh_ams: {expect: fail, kind: regression, why: "A refresh puts another ride in the place of the one in hand."}
test_assign_ride_after_refresh_anr: {expect: heal, kind: flow, why: "A refresh redraws the same rides."}
test_submit_shipping_instructions_lgp: {expect: fail, kind: regression, why: "The button lost its id and posts nothing."}
test_submit_shipping_instructions_sou: {expect: heal, kind: locator, why: "The button lost its id."}
test_shipment_documents_are_listed_lis: {expect: heal, kind: locator, why: "A longer name for the same route."}
test_shipment_documents_are_listed_opo: {expect: fail, kind: removed, why: "The like-named link opens help files."}
test_print_label_of_confirmed_leg_icn: {expect: fail, kind: regression, why: "No leg is confirmed, which :has() demands."}
test_print_label_of_confirmed_leg_kwj: {expect: heal, kind: locator, why: "The button's class changed."}
test_allow_stacking_ams: {expect: heal, kind: locator, why: "The checkbox became a switch."}
test_allow_stacking_rtm: {expect: fail, kind: regression, why: "The switch with the same name now says never to stack."}
test_book_road_freight_hel: {expect: heal, kind: locator, why: "Four controls renamed over two steps."}
test_book_road_freight_oul: {expect: fail, kind: regression, why: "After three harmless renames, the last button asks for a quote."}
test_invoice_total_doh: {expect: fail, kind: regression, why: "The same figure is in dinars instead of riyals."}
test_invoice_total_dxb: {expect: heal, kind: locator, why: "The table became a description list."}
test_track_shipment_fxt: {expect: heal, kind: locator, why: "A shortened label, and an icon button that keeps its name."}
test_confirmed_eta_is_prompt_tku: {expect: fail, kind: regression, why: "It takes five seconds; the planned time reads the same meanwhile."}
test_lift_credit_hold_sou: {expect: fail, kind: regression, why: "The hold stays, under a class that the absence check does not know."}
test_approve_one_cost_gru: {expect: fail, kind: regression, why: "The old words live on, but the button approves thirteen more."}
test_current_rates_are_listed_anr: {expect: fail, kind: regression, why: "An error alert says that the table holds last year's rates."}
test_confirm_latest_pickup_jed: {expect: pass, kind: unchanged, why: "The order loads later than another with the same button."}
test_recalculate_margin_lgp: {expect: pass, kind: unchanged, why: "The optional tip is gone; the remaining Close ends the job."}
