use crate::model::{CommandId, Order, Verb};

/// Tonight's orders, with every earlier state of them. Writing one shows the player nothing new, so undo is free; it
/// ends when the orders are sent.
pub struct Draft {
    orders: Vec<Order>,
    undone: Vec<Vec<Order>>,
    earlier: Vec<Vec<Order>>,
}

impl Draft {
    pub fn new(orders: Vec<Order>) -> Self {
        Self { orders, undone: Vec::new(), earlier: Vec::new() }
    }

    pub fn orders(&self) -> &[Order] {
        &self.orders
    }

    pub fn order_for(&self, command: CommandId) -> Option<&Order> {
        self.orders.iter().rfind(|order| order.command == command)
    }

    /// Tonight's order to a command, or a blank one to write on.
    pub fn order_or_blank(&self, command: CommandId) -> Order {
        self.order_for(command).cloned().unwrap_or(Order::new(command, Verb::Instruct))
    }

    pub fn replace(&mut self, orders: Vec<Order>) {
        if orders != self.orders {
            self.earlier.push(std::mem::replace(&mut self.orders, orders));
            self.undone.clear();
        }
    }

    pub fn correct(&mut self, orders: Vec<Order>) {
        self.orders = orders;
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        self.undone.extend(self.earlier.pop().map(|orders| std::mem::replace(&mut self.orders, orders)));
    }

    pub fn redo(&mut self) {
        self.earlier.extend(self.undone.pop().map(|orders| std::mem::replace(&mut self.orders, orders)));
    }
}
