package vm

// An object's variables are a row of Machine.rows. Most cards never have one written, so they
// share the first row, which holds the defaults. That halves the state of a usual game.

func (m *Machine) rowAt(start int32) []int64 { return m.rows[start:][:m.layout.RowSize] }

// row is for reading, unless the object is an item or an effect, which always has its own.
func (m *Machine) row(slot int) []int64 { return m.rowAt(m.objects[slot].row) }

// ownRow is for writing. It may move all rows.
func (m *Machine) ownRow(slot int) []int64 {
	if m.objects[slot].row == 0 {
		m.objects[slot].row = m.newRow(m.layout.CardRow)
	}
	return m.row(slot)
}

func (m *Machine) newRow(values []int64) (start int32) {
	if start = m.freeRow; start == 0 {
		m.rows = append(m.rows, values...)
		return int32(len(m.rows) - len(values))
	}
	m.freeRow = int32(m.rows[start])
	copy(m.rowAt(start), values)
	return start
}

// giveUpRow chains the free rows by their first words.
func (m *Machine) giveUpRow(o *object) {
	if o.row != 0 {
		m.rows[o.row], m.freeRow, o.row = int64(m.freeRow), o.row, 0
	}
}

// Row returns an object's variables, or their last known values.
func (m *Machine) Row(ref int64) []int64 {
	if o, _ := m.lastKnown(ref); o != nil {
		return m.rowAt(o.row)
	}
	if m.definition(ref).IsCard {
		return m.layout.CardRow
	}
	return m.layout.ItemRow
}
