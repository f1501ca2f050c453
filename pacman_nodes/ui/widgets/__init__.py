"""What screens are put together from: menus, dialogs and notices."""
