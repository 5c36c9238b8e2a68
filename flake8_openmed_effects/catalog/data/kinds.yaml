# The closed vocabulary of effects, as manifests record them.
kinds:
  http.post: HTTP POST
  http.put: HTTP PUT
  http.patch: HTTP PATCH
  http.delete: HTTP DELETE
  http.request: HTTP request not proven to be a read
  http.send: send on a transport
  fhir.write: FHIR write
  sql.insert: SQL INSERT
  sql.update: SQL UPDATE
  sql.delete: SQL DELETE
  sql.merge: SQL upsert
  sql.ddl: schema change
  sql.commit: commit
  sql.session: SQL transaction, lock or setting
  sql.call: SQL procedure or function call
  sql.unknown: execution not proven to be read-only SQL
  db.insert: database insert
  db.update: database update
  db.delete: database delete
  db.write: database write
  wrapper.call: use of a writer wrapper
  wrapper.definition: definition of a writer wrapper
  dynamic.call: call of a computed attribute
  dynamic.import: import of a computed name
  dynamic.exec: execution of computed code
  process.run: subprocess
  socket.send: socket write
  mail.send: outgoing mail
  broker.publish: broker write
  store.write: object store or cloud write
