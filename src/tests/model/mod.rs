//! Rule figures and order sheets.

mod catalogues;
mod formations;
mod sea_sheets;
mod sheets;
mod week_sheets;
